// Built from plugin_meta/frontend. LICENSES.txt covers the libraries in here.
var be,Vl,Hp,$n,Pi,pa,Bl,ca,zl,Ei,Ri,Ip,yo=Symbol.for("pv"),ma={},ha=[],Vp=/^m(i|n|o|s|text|space)$/,Wl=Array.isArray,Gl=ha.slice,tr=Object.assign;function er(e){e&&e.parentNode&&e.remove()}function fa(e,t,n,r,o){var a={type:e,props:t,key:n,ref:r,__k:null,__:null,__b:0,__e:null,__c:null,constructor:yo,__v:o||++Vl,__i:-1,__u:0};return!o&&be.vnode&&be.vnode(a),a}function Z(e){return e.children}function ua(e,t){this.props=e,this.context=t,this.__g=0}function nr(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!="function"||e.props.__P)return null}return e.__&&nr(e.__,e.__i+1)}function Hl(e){(8&e.__g||(e.__g|=8,$n.push(e),pa++))&&Pi==be.debounceRendering||((Pi=be.debounceRendering)||queueMicrotask)(Ul)}function Ul(){try{for(var e,t,n,r,o,a,i,s=1;$n.length;)if(be.__k&&be.__k(),$n.length>s&&$n.sort(Bl),e=$n.shift(),
s=$n.length,e&&8&e.__g&&(o=e.__P)&&(r=(t=e.__v).__e,a=[],i=[],(n=tr({constructor:yo},t)).__v=t.__v+1,be.vnode&&be.vnode(n),Ai(o,n,t,e.__n,o.namespaceURI,32&t.__u?[r]:null,a,r||nr(t),32&t.__u,i),n.__v=t.__v,n.__.__k[n.__i]=n,ql(a,n,i),t.__=t.__e=null,n.__e!=r))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,n.__k.some(function(c){return c&&(n.__e=c.__e)})}finally{(pa=$n.length)&&(Pi||queueMicrotask)(Ul)}}function Kl(e,t,n,r,o,a,i,s,c,u,p){var m,g,b,v,x,T,R,k=r.__k||ha;for(Wl(t)||(t=[t]),c=Bp(n,t,k,
c,T=t.length),m=0;m<T;m++)(b=n.__k[m])!=null&&(g=~b.__i&&k[b.__i]||ma,b.__i=m,R=Ai(e,b,g,o,a,i,s,c,u,p),v=b.__e,(g.ref!=b.ref||8&g.__u)&&(g.ref&&Li(g.ref,null,b,g),b.ref&&p.push(b.ref,b.__c||v,b)),x=x||v,!(4&b.__u)||b.__v&&c&&c==g.__e&&typeof b.type=="function"?typeof b.type=="function"&&R!==void 0?c=R:v&&(c=v.nextSibling):c=Yl(b,c,e,!g.__v),g.__&&(g.__=g.__e=null),b.__u&=-21);return n.__e=x,c}function Bp(e,t,n,r,o){var a,i,s,c,u,p,m,g,b,v=n.length,x=v,T=0,R=0,k=e.__k=Array(o);for(a=0;a<o;a++)(i=
t[a])!=null&&typeof i!="boolean"&&typeof i!="function"?(typeof i!="object"||i.constructor===String?i=k[a]=fa(null,i):Wl(i)?i=k[a]=fa(Z,{children:i}):i.constructor===yo&&i.__b?i=k[a]=fa(i.type,i.props,i.key,i.ref,i.__v):k[a]=i,c=a+T,i.__=e,i.__b=e.__b+1,s=null,~(u=i.__i=zp(i,n,c,x))&&(x--,(s=n[u])&&(s.__u|=2)),s&&s.__v?(i.__u|=16,u==c-1?T--:u==c+1?T++:u!=c&&(u>c?T--:T++,R=1)):(~u||(o>v?T--:o<v&&T++),typeof i.type!="function"&&(i.__u|=4))):k[a]=null;if(R){for(p=[],m=[],a=0;a<o;a++)if((i=k[a])&&16&
i.__u){for(T=0,g=p.length;T<g;)p[b=T+g>>1]<i.__i?T=b+1:g=b;p[T]=i.__i,m[a]=T+1}for(T=p.length;a--;)m[a]&&(m[a]==T?T--:k[a].__u|=4)}if(x)for(a=0;a<v;a++)!(s=n[a])||2&s.__u||(s.__e==r&&(r=nr(s)),$i(s,s));return r}function Yl(e,t,n,r){var o,a,i,s,c;if(typeof e.type=="function"){if(e.props.__P)return t;if(o=e.__k)for(a=0;a<o.length;a++)(i=o[a])&&(i.__=e,t=Yl(i,t,n,!1));return t}for(t&&!t.parentNode&&(t=nr(e))&&!t.parentNode&&(t=null),s=e.__e,c=t;c&&c.nodeType==8;)c=c.nextSibling;for(s!=c&&(!r&&n.moveBefore&&
s.parentNode?n.moveBefore(s,t):n.insertBefore(s,t||null)),t=s;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function zp(e,t,n,r){var o,a=e.key,i=e.type,s=t[n],c=s&&!(2&s.__u);if(s===null&&a==null||c&&a==s.key&&i==s.type)return n;if(r>(c?1:0)){for(o=n-1;o>=0;o--)if((s=t[o])&&!(2&s.__u)&&a==s.key&&i==s.type)return o;for(o=n+1;o<t.length;o++)if((s=t[o])&&!(2&s.__u)&&a==s.key&&i==s.type)return o}return-1}function Il(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function la(e,t,n,r,o){var a,i;if(t=="style")if(typeof n=="string")e.style.cssText=n;else{if(typeof r=="string"&&(e.style.cssText=r=""),
r)for(t in r)n&&t in n||Il(e.style,t);if(n)for(t in n)r&&n[t]===r[t]||Il(e.style,t,n[t])}else if(t[0]=="o"&&t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof r=="function"||(i=Ri[t]||(Ri[t]=Wp(t)),(e.__a||(e.__a={}))[t]=Ei,a=t!=(t=t.replace(zl,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),n?e.addEventListener(t,i,a):e.removeEventListener(t,i,a));else{if(o=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="heigh\
t"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function Wp(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[ca]==null)t[ca]=Ei++;else if(t[ca]<this.__a[e])return;return n(be.event?be.event(t):t)}}}function Ai(e,t,n,r,o,a,i,s,c,u){var p,m,g,b,v,x,T,R,k,S,_,L,
O,P,F,J,M,E,H=t.type;if(t.constructor!==yo)return null;128&n.__u&&(c=32&n.__u,p=n.__c.__z)&&(t.__u|=c,m=a=[],p.nodeType==8?s=da(p,a):a.push(p),s=a[0]||s),(p=be.__b)&&p(t);e:if(typeof H=="function"){g=i.length;try{if(R=t.props,k=(p=H.prototype)&&p.render,S=(p=H.contextType)&&r[p.__c],_=p?S?S.props.value:p.__:r,(b=n.__c)?(t.__c=b,2&b.__g&&(b.__g|=1)):(k?t.__c=b=new H(R,_):(t.__c=b=new ua(R,_),b.constructor=H,b.render=Up),S&&S.sub(b),b.state||(b.state={}),b.__n=r,b.__g|=8,b.__h=[],b.__k=[]),k&&(b.__s||
(b.__s=b.state),H.getDerivedStateFromProps&&(b.__s==b.state&&(b.__s=tr({},b.__s)),tr(b.__s,H.getDerivedStateFromProps(R,b.__s)))),v=b.props,x=b.state,b.__v=t,n.__c){if(R!==v&&k&&!H.getDerivedStateFromProps&&b.componentWillReceiveProps&&b.componentWillReceiveProps(R,_),t.__v==n.__v&&!(8&b.__g)||!(4&b.__g)&&b.shouldComponentUpdate&&b.shouldComponentUpdate(R,b.__s,_)===!1){t.__v!=n.__v&&(b.props=R,b.state=b.__s,b.__g&=-9),t.__e=n.__e,t.__k=n.__k,t.__k.some(function(D){D&&(D.__=t)}),ha.push.apply(b.
__h,b.__k),b.__k=[],b.__h.length&&i.push(b),s=nr(n);break e}b.componentWillUpdate&&b.componentWillUpdate(R,b.__s,_),k&&b.componentDidUpdate&&b.__h.push(function(){b.componentDidUpdate(v,x,T)})}else k&&!H.getDerivedStateFromProps&&b.componentWillMount&&b.componentWillMount(),k&&b.componentDidMount&&b.__h.push(b.componentDidMount);b.context=_,b.props=R,b.__P=e,b.__g&=-5,L=be.__r,O=k?1:25;do b.__g&=-9,L&&L(t),p=b.render(b.props,b.state=b.__s,b.context);while(8&b.__g&&--O);k&&(ha.push.apply(b.__h,b.
__k),b.__k=[]),b.state=b.__s,b.getChildContext&&(r=tr({},r,b.getChildContext())),k&&n.__c&&b.getSnapshotBeforeUpdate&&(T=b.getSnapshotBeforeUpdate(v,x)),P=p&&p.type===Z&&p.key==null?p.props.children:p,R.__P&&(p=s,o=(e=R.__P).namespaceURI,c=a=null,n.props&&n.props.__P!=e&&(n.__k.some(function(D){D&&$i(D,D)}),n.__k=null),s=n.__k&&nr(n,0)),s=Kl(e,P,t,n,r,o,a,i,s,c,u),R.__P&&(t.__e=null,s=p),t.__u&=-161,m&&m.some(er),b.__h.length&&i.push(b),1&b.__g&&(b.__g&=-4)}catch(D){if(i.length=g,t.__v=null,c||a)
if(D&&D.then){if(t.__u|=128|c,a){for(~(M=a.indexOf(s||void 0))||(M=a.length);(E=a[M-1])&&E.nodeType==8;)M--;for(;M<a.length;M++)if(E=a[M])if(a[M]=null,F){if(E==J)break}else{if(E.nodeType!=8)break;E.data.startsWith("$s")&&(J=da(F=E))}}if(!F){for(;s&&s.nodeType==8&&s.nextSibling;)s=s.nextSibling;F=s}(p=da(F=t.__c.__z||(t.__c.__z=F)))?(t.__e=F,s=p):t.__e=s,s=s&&s.nextSibling}else a&&a.some(er);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(W){W&&(W.__=t)}),D&&D.then||jl(t),(p=n.__c)&&
p.__v!=t&&((t.__c=p).__v=t),be.__e(D,t,n)}}else s=t.__e=Gp(n.__e,t,n,r,o,a,i,c,u,e);return(p=be.diffed)&&p(t),s}function da(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==8){if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function jl(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(jl))}function ql(e,t,n){for(var r=0;r<n.length;)Li(n[r++],n[r++],n[r++]);be.__c&&be.__c(t,e),e.some(function(o){try{e=o.__h,o.
__h=[],e.some(function(a){a.call(o)})}catch(a){be.__e(a,o.__v)}})}function Gp(e,t,n,r,o,a,i,s,c,u){var p,m,g,b,v,x,T,R,k=n.props||ma,S=t.props,_=t.type;if(_=="svg"?o="http://www.w3.org/2000/svg":_=="math"?o="http://www.w3.org/1998/Math/MathML":o||(o="http://www.w3.org/1999/xhtml"),a){for(p=0;p<a.length;p++)if((v=a[p])&&(_?v.localName==_:v.nodeType==3)){e=v,a[p]=null;break}}if(!e){if(R=u.ownerDocument||document,!_)return R.createTextNode(S);e=R.createElementNS(o,_,S.is?S:u),s&&(be.__m&&be.__m(t,a),
s=!1),a=null}if(_){if(u=_=="template"&&e.content||e,a=_=="textarea"&&S.defaultValue!=null?null:a&&Gl.call(u.childNodes),!s&&a)for(k={},p=0;p<e.attributes.length;p++)k[(v=e.attributes[p]).name]=v.value;for(p in k)v=k[p],p=="dangerouslySetInnerHTML"?g=v:p=="children"||p in S||p=="value"&&"defaultValue"in S||p=="checked"&&"defaultChecked"in S||la(e,p,null,v,o);for(p in S)v=S[p],p=="children"?b=v:p=="dangerouslySetInnerHTML"?m=v:p=="value"?x=v:p=="checked"?T=v:s&&typeof v!="function"||k[p]===v||la(e,
p,v,k[p],o);m?(s||g&&(m.__html==g.__html||m.__html==e.innerHTML)||(e.innerHTML=m.__html),t.__k=[]):(g&&(e.textContent=""),(_=="foreignObject"||o=="http://www.w3.org/1998/Math/MathML"&&Vp.test(_))&&(o="http://www.w3.org/1999/xhtml"),Kl(u,b,t,n,r,o,a,i,a?a[0]:n.__k&&nr(n,0),s,c),a&&a.some(er)),s&&_!="textarea"||(p="value",_=="progress"&&x==null?e.removeAttribute(p):x==null||x===e[p]&&(_!="progress"||x)||la(e,p,x,k[p],o),p="checked",T!=null&&T!=e[p]&&la(e,p,T,k[p],o))}else k===S||s&&e.data==S||(e.data=
S);return e}function Li(e,t,n,r){try{typeof e=="function"?t?t.__x=e(t)||1:r&&(r=r.__c||r.__e)&&(t=r.__x)&&(r.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(o){be.__e(o,n)}}function $i(e,t,n){var r,o,a,i;if(be.unmount&&be.unmount(e),!(r=e.ref)||r.current&&r.current!=e.__e||Li(r,null,t,e),r=e.__c){if(r.componentWillUnmount)try{r.componentWillUnmount()}catch(s){be.__e(s,t)}r.__P=r.__n=null}if(r=e.__k)for(i=0;i<r.length;i++)r[i]&&$i(r[i],t,typeof e.type!="function"||n&&!e.props.__P);n||
((r=e.__c)&&(r=r.__z)&&(o=da(r,a=[]))&&(r==e.__e&&a.some(er),er(o),er(r)),er(e.__e)),e.__e=e.__c=e.__=null}function Up(e,t,n){return this.constructor(e,n)}function Zl(e,t){var n,r,o,a;be.__&&be.__(e,t),t.nodeType==9&&(t=t.documentElement),r=(n=e&&32&e.__u)?null:t.__k,t.__k=fa(Z,{children:[e]}),o=[],a=[],Ai(t,t.__k,r||ma,ma,t.namespaceURI,r?null:t.firstChild?Gl.call(t.childNodes):null,o,r?r.__e:t.firstChild,n,a),ql(o,t.__k,a),t.__k.props.children=null}be={__e:function(e,t,n,r){for(var o,a,i;t=t.__;)if((o=t.__c)&&(t=o.__v)&&!(1&o.__g)){o.__g|=4;try{if((i=(a=o.constructor)&&a.getDerivedStateFromError)&&o.setState(a.getDerivedStateFromError(e)),o.componentDidCatch&&(o.componentDidCatch(e,r||{}),i=1),i&&8&o.__g)return void(o.__g|=2)}catch(s){e=s}}throw pa=0,e}},Vl=0,Hp=function(e){return e!=null&&e.constructor===yo},ua.prototype.setState=function(e,t){var n=this.__s;n&&n!=this.state||(n=this.__s=tr({},this.state)),typeof e=="function"&&(e=e(tr({},
n),this.props)),e&&(tr(n,e),this.__v&&(t&&this.__k.push(t),Hl(this)))},ua.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),Hl(this))},ua.prototype.render=Z,$n=[],pa=0,Bl=function(e,t){return e.__v.__b-t.__v.__b},ca=Symbol(),zl=/(PointerCapture)$|Capture$/i,Ei=0,Ri={},Ip=0;var Jl='.uplot, .uplot *, .uplot *::before, .uplot *::after {box-sizing: border-box;}.uplot {font-family: system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, "Noto Sans", sans-serif, "Apple Color Emoji", "Segoe UI Emoji", "Segoe UI Symbol", "Noto Color Emoji";line-height: 1.5;width: min-content;}.u-title {text-align: center;font-size: 18px;font-weight: bold;}.u-wrap {position: relative;user-select: none;}.u-over, .u-under {position: absolute;}.u-under {overflow: hidden;}.uplot\
 canvas {display: block;position: relative;width: 100%;height: 100%;}.u-axis {position: absolute;}.u-legend {font-size: 14px;margin: auto;text-align: center;}.u-inline {display: block;}.u-inline * {display: inline-block;}.u-inline tr {margin-right: 16px;}.u-legend th {font-weight: 600;}.u-legend th > * {vertical-align: middle;display: inline-block;}.u-legend .u-marker {width: 1em;height: 1em;margin-right: 4px;background-clip: padding-box !important;}.u-inline.u-live th::after {content: ":";verti\
cal-align: middle;}.u-inline:not(.u-live) .u-value {display: none;}.u-series > * {padding: 4px;}.u-series th {cursor: pointer;}.u-legend .u-off > * {opacity: 0.3;}.u-select {background: rgba(0,0,0,0.07);position: absolute;pointer-events: none;}.u-cursor-x, .u-cursor-y {position: absolute;left: 0;top: 0;pointer-events: none;will-change: transform;}.u-hz .u-cursor-x, .u-vt .u-cursor-y {height: 100%;border-right: 1px dashed #607D8B;}.u-hz .u-cursor-y, .u-vt .u-cursor-x {width: 100%;border-bottom: 1\
px dashed #607D8B;}.u-cursor-pt {position: absolute;top: 0;left: 0;border-radius: 50%;border: 0 solid;pointer-events: none;will-change: transform;/*this has to be !important since we set inline "background" shorthand */background-clip: padding-box !important;}.u-axis.u-off, .u-select.u-off, .u-cursor-x.u-off, .u-cursor-y.u-off, .u-cursor-pt.u-off {display: none;}';var ac,ht,Xl,Ni=Object.is,xo=0,ic=[],ba=[],rt=be,Ql=rt.__r,ec=rt.diffed,tc=rt.__c,nc=rt.unmount;function ko(e){var t=ac++;rt.__h&&rt.__h(ht,t,xo||e),xo=0;var n=ht.__H||(ht.__H={__:[],__h:[]});return n.__[t]||(n.__[t]={})}function ge(e){return xo=1,Yp(cc,e)}function Yp(e,t,n){var r,o=ko(2);return o.t=e,o.__c||(o.__=[n?n(t):cc(void 0,t),function(a){var i=(o.__N||o.__)[0],s=o.t(i,a);Ni(i,s)||(o.__N=[s,o.__[1]],o.__c.setState({}))}],o.__c=ht,ht.__f||(ht.__f=!0,ht.shouldComponentUpdate=(r=ht.shouldComponentUpdate,
function(a,i,s){var c=this.__H;if(!c)return!0;var u=!1,p=this.props!=a;if(c.__.some(function(g){g.__N&&(u=!0,Ni(g.__[0],g.__N[0])||(p=!0))}),r){var m=r.call(this,a,i,s);return u?m||p:m}return!u||p}))),o.__}function Rt(e,t){var n=ko(3);!rt.__s&&Fi(n.__H,t)&&(n.__P=!0,n.__=e,n.u=t,ht.__H.__h.push(n))}function Bt(e,t){var n=ko(4);!rt.__s&&Fi(n.__H,t)&&(n.__P=!1,n.__=e,n.u=t,ht.__h.push(n))}function zt(e){return xo=5,ee(function(){return{current:e}},[])}function ee(e,t){var n=ko(7);return Fi(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function ga(e,t){return xo=8,ee(function(){return e},t)}function sc(e){var t=ko(10),n=ge();return t.__=e,ht.componentDidCatch||(ht.componentDidCatch=function(r,o){t.__&&t.__(r,o),n[1](r)}),[n[0],function(){return n[1]()}]}function lc(e){for(var t,n=[],r=function(){try{vo(t)}catch(o){e?rt.__e(o,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw o},n.push(t))}};t=ba.shift();)r();ba=n}function jp(){var e;do for(lc(1);e=ic.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(vo),t.__h.some(Di),t.__h=[]}catch(n){t.__h=[],rt.__e(n,e.__v)}}while(ba.length)}rt.__k=lc,rt.__r=function(e){Ql&&Ql(e);var t=e.__c,n=t.__H;n&&(ht==t?t.__h=[]:(n.__h.some(vo),n.__h.some(Di)),n.__h=[],n.__.some(function(r){r.__N&&(r.__=r.__N),r.u=r.__N=void 0})),
ht=t,ac=0},rt.diffed=function(e){ec&&ec(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&oc(ic.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),ht=null},rt.__c=function(e,t){t.some(function(n){try{n.__h.some(vo),n.__h=n.__h.filter(function(r){return!r.__||Di(r)})}catch(r){n.__h=[function(){throw r}]}}),tc&&tc(e,t)},rt.unmount=function(e){nc&&nc(e);var t,n,r=e.__c;r&&r.__H&&(r.__H.__.some(function(o){try{if(o.__P&&o.__c){if(n===void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}o.__P=
n,oc(ba.push(o))}else vo(o)}catch(a){t=a}}),r.__H=void 0,t&&rt.__e(t,r.__v))};var rc=typeof requestAnimationFrame=="function";function qp(e){var t=function(){clearTimeout(n),rc&&cancelAnimationFrame(r),setTimeout(e)},n=setTimeout(t,35),r=rc&&requestAnimationFrame(t)}function oc(e){e!=1&&Xl==rt.requestAnimationFrame||((Xl=rt.requestAnimationFrame)||qp)(jp)}function vo(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function Di(e){e.__c=e.__()}function Fi(e,t){return!e||e.length!=t.length||
t.some(function(n,r){return!Ni(n,e[r])})}function cc(e,t){return typeof t=="function"?t(e):t}var fc=document.getElementById("tbforge-data")?.textContent,zr=fc?JSON.parse(fc):void 0,wa=zr!==void 0,uc=zr?.replies.some(({route:e})=>e==="compare")??!0,Zp="This file does not compare these runs. For one that does: tbforge diff BASE NEW --format html";function dc(e){if(!zr)return;let[t,n]=e.split("?");if(t==="runs")return Response.json(zr.runs);let r=new URLSearchParams(n),o=zr.replies.find(a=>a.route===t&&Object.entries(a.query).every(([i,s])=>r.get(i)===s));if(!o)throw new Error(t==="compare"?
Zp:"This file lacks that part.");return new Response(Uint8Array.from(atob(o.base64),a=>a.charCodeAt(0)))}function pc(){Object.defineProperty(window,"parent",{value:window});let e=Object.entries(zr?.start??{}).map(([r,o])=>`tbforge.${r}=${encodeURIComponent(o)}`);location.hash||history.replaceState(null,"",`#${e.join("&")}`);let t=matchMedia("(prefers-color-scheme: dark)"),n=()=>document.body.classList.toggle("dark-mode",t.matches);t.addEventListener("change",n),n()}var Jp={ops:["placement","module","name"],steps:["host","step"],tensors:["tensor","trace_point"],tf_functions:["function","mode"],hlo_instructions:["computation","name"],hlo_computations:["computation"]},Xp={collective_bound:{table:"ops"},copy_bound:{table:"ops"},host_bound:{table:"kernels"},input_bound:{table:"input_pipeline"},recompilation:{table:"compilations"},retracing:{table:"tf_functions"},slow_step:{table:"steps",sort_by:"duration_us"},straggler:{table:"hosts"},time_between_steps:{table:"\
steps",sort_by:"gap_us"}};function Qp({name:e,columns:t}){let n=t.filter(r=>r.is_text||r.unit==="identifier"&&r.name!=="index");return Jp[e]??n.map(r=>r.name)}function mc(e){let[t="",...n]=e.subtitle.split(". "),r=({code:o,subject:a})=>e.heat_maps.length>0&&a?{tensor:a}:Xp[o]??null;return{...e,measured:t,headline:n.join(". "),findings:e.findings.map(o=>({...o,evidence:r(o)})),tables:e.tables.map(o=>({...o,keys:Qp(o)}))}}var em=1;async function Ii(e){let t=dc(e)??await fetch(e);if(t.status===404)throw new Error("TensorBoard has not loaded this part yet. Reload.");if(t.status===409)throw new Error(await t.text());if(!t.ok)throw new Error(`TensorBoard answered with status ${t.status}.`);return t}var hc=(e,{tag:t,crc32:n})=>Ii(`blob?${new URLSearchParams({run:e,tag:t,crc32:String(n??"")})}`);function bc(e){if(e!==em)throw new Error("A later tbforge wrote this run. Upgrade the tbforge package to see it.")}async function gc({
body:e}){let t=await new Response(e?.pipeThrough(new DecompressionStream("gzip"))).text(),n=JSON.parse(t);return bc(n.version),n}var Hi=new WeakMap;async function rr(e,t){return Hi.has(t)||Hi.set(t,await gc(await hc(e,t))),Hi.get(t)}function wc(e){return typeof e=="string"?Number(e.replace("inf","Infinity")):e}function Vi(e){for(let t of e){let{values:n,places:r}=t;r&&(t.values=r.map(o=>n[o]??null)),delete t.places,!t.is_text&&t.values.some(o=>typeof o=="string")&&(t.values=t.values.map(wc))}return e}
var _c=async()=>(await Ii("runs")).json();async function _a(e){let t=await rr(e,{tag:"tbforge/overview"});for(let n of t.figures)n.value=wc(n.value);for(let n of t.tables)Vi(n.columns);return{..."measured"in t?t:mc(t),run:e}}async function yc(e,t){let n=await gc(await Ii(`compare?${new URLSearchParams({base:e,run:t})}`));for(let r of n.tables)Vi(r.columns);return n}async function Et(e,t){return Vi((await rr(e,t)).columns)}var vc=(e,t)=>rr(e,t);async function xc(e,t){let r=await(await hc(e,t)).arrayBuffer(),
o=new DataView(r);bc(o.getUint32(4,!0));let a=o.getUint32(8,!0);return{...JSON.parse(new TextDecoder().decode(new Uint8Array(r,12,a))),values:new Float32Array(r,12+a)}}var xe=e=>e[0]?.values.length??0,K=(e,t)=>e.find(n=>n.name===t),X=(e,t,n)=>String(K(e,t)?.values[n]??""),te=(e,t)=>Array.from({length:Math.max(0,t-e)},(n,r)=>e+r);var Nn=class{constructor(t){this.value=t}value;listeners=new Set;set(t){this.value=t;for(let n of this.listeners)n(t)}listen(t){return this.listeners.add(t),()=>this.listeners.delete(t)}};function or(e){let[,t]=ge(e.value);return Bt(()=>e.listen(t),[e]),e.value}function So(e){let[t,n]=ge({width:0,height:0});return Rt(()=>{let r=e.current;if(!r)return;let o=new ResizeObserver(()=>n({width:r.clientWidth,height:r.clientHeight}));return o.observe(r),()=>o.disconnect()},[e]),t}function Dn(e,t){let r=zt(
null),{width:o,height:a}=So(r),[i,s]=ge(0),c=Math.ceil(a/t)+12,u=Math.max(0,Math.min(Math.floor(i/t)-6,e-c)),p=Math.min(e,u+c);function m(b){let v=r.current;if(!v)return;let x=b*t-v.scrollTop;x>=0&&x+t<=v.clientHeight||(v.scrollTop=(b+.5)*t-v.clientHeight/2)}return{ref:r,onScroll:()=>s(r.current?.scrollTop??0),reveal:m,first:u,end:p,top:i,width:o,height:a}}var tm=100;async function Wr(e,t,n){let r=[];for(let o of e.slice(0,tm)){let a=await _a(o).catch(()=>{});if(a&&t(a)&&r.push(o)===n)break}return r}var ya="tbforge.",pn=new Nn({}),ar,va="",kc=()=>parent.location.hash.slice(1).split("&").filter(Boolean),Wi=()=>kc().filter(e=>e.startsWith(ya)).join("&");function Bi(){clearTimeout(ar),ar=void 0,va=Wi(),pn.set(Object.fromEntries([...new URLSearchParams(va)].map(([e,t])=>[e.slice(ya.length),t])))}function zi(e=!1){clearTimeout(ar),ar=void 0;let t=kc().filter(o=>!o.startsWith(ya)),n=Object.entries(pn.value).filter(([,o])=>o!=="").map(([o,a])=>`${ya}${o}=${encodeURIComponent(a)}`),r=new URL(parent.
location.href);r.hash=[...t,...n].join("&"),e&&r.href!==parent.location.href?parent.history.pushState(parent.history.state,"",r):parent.history.replaceState(parent.history.state,"",r),va=Wi()}function Sc(){Bi(),parent.addEventListener("hashchange",Bi)}function nm(e){pn.set(e),clearTimeout(ar),ar=window.setTimeout(()=>{Wi()===va?zi():Bi()},100)}var bt=e=>nm({...pn.value,...e});function Gi(e){ar!==void 0&&zi(),pn.set(e),zi(!0)}var fe=(e,t={})=>Gi({run:pn.value.run??"",view:e,...t});function Gr(e){
let{view:t="",table:n="",base:r="",run:o=""}=pn.value;Gi(t==="details"?{run:e}:{run:e,view:t,table:n,base:r===e?o:r})}var Ui=e=>Gi({...pn.value,...e}),Ur=()=>or(pn);function pe(e){return[or(pn)[e]??"",t=>bt({[e]:t})]}var Ki=e=>t=>!!K(t.tables,e),Yi=({y_unit:e})=>e==="bytes",rm={functions:Ki("tf_functions"),scopes:({trees:e})=>e.some(t=>t.node_count!==0),tables:({tables:e})=>e.length>0,tensors:({heat_maps:e})=>e.length>0,ledger:Ki("ledger"),timeline:({timeline:e})=>!!e,roofline:({rooflines:e})=>!!(e?.[0]?.bytes_per_s&&e[0].roofs.length>0),memory:e=>e.charts.some(Yi)||["buffers","memory_holders"].some(t=>Ki(t)(e)),compare:()=>uc,hosts:({tables:e})=>(K(e,"hosts")?.row_count??0)>1},Ie=(e,t)=>rm[t]?.(e)??!0;var om=Symbol.for("pv"),am=0;function l(e,t,n,r,o,a){t||(t={});var i,s,c=t;if("ref"in c&&typeof e!="function")for(s in c={},t)s=="ref"?i=t[s]:c[s]=t[s];var u={type:e,props:c,key:n,ref:i,__k:null,__:null,__b:0,__e:null,__c:null,constructor:om,__v:--am,__i:-1,__u:0};return(o||a)&&(u.__source=o,u.__self=a),be.vnode&&be.vnode(u),u}function Me(e){let[t]=ge(()=>e.load),[n,r]=ge(),[o]=sc();if(Bt(()=>{t().then(i=>r({value:i}),i=>r({error:i}))},[t]),!n)return l("p",{class:"loading",children:"Loading\u2026"});if("value"in n&&!o)return l(Z,{children:e.children(n.value)});let a="error"in n?n.error:o;return l("div",{class:"empty",role:"alert",children:[l("h2",{children:"This cannot be shown"}),l("p",{children:a instanceof Error?a.message:String(a)}),e.remedy]})}function Ve(e){return l("button",{type:"button",class:"link",onClick:e.
onClick,children:e.children})}var im=(e,t)=>Wr(t.toReversed(),n=>Ie(n,e),5);function Fe(e){let{others:t}=e;return l("div",{class:"empty",children:[l("h2",{children:e.title}),l("p",{children:e.children}),l("pre",{children:e.command}),t&&l(Me,{load:()=>im(t.view,t.runs),children:n=>[n.length>0&&l("p",{children:"These runs have this view:"},""),...n.map(r=>l(Ve,{onClick:()=>Gr(r),children:r},r))]})]})}function vt(e){let t=e.options.map(n=>typeof n=="string"?{name:n,title:n}:n);return l("label",{class:"\
choice",children:[l("span",{children:e.label}),l("select",{"aria-label":e.label,value:e.value,onChange:n=>e.onChange(n.currentTarget.value),children:t.map(({name:n,title:r})=>l("option",{value:n,children:r},n))})]})}function Wt(e){return l("input",{type:"search","aria-label":e.label,placeholder:e.label,spellcheck:!1,value:e.value,onInput:t=>e.onInput(t.currentTarget.value)})}function ie(e){return l("section",{class:`card ${e.class??""}`,"aria-label":e.title,children:[l("div",{class:"card-head",children:[
l("h2",{title:e.title,children:e.title}),e.action]}),e.children]})}function xt(e){return l("span",{class:"key",children:[l("i",{style:{background:`var(--${e.colour})`}}),e.children]})}var ji=["","k","M","G","T","P","E"],Mc=new Intl.NumberFormat("en-US",{maximumFractionDigits:0});function qi(e){let t=Math.abs(e);return t>=1e9||t!==0&&t<.001?e.toExponential(2):t>=99.95||Number.isInteger(e)?Mc.format(e):e.toPrecision(3)}function Mo(e,t,n,r){let o=0,a=e;for(;Math.abs(a)>=999.5&&o+1<n.length;o++)a/=t;return`${qi(a)} ${n[o]}${r}`}function sm(e){let t=Math.abs(e);return t>0&&t<.05?e>0?"<0.1%":">-0.1%":`${e.toFixed(t>0&&t<9.95||t>99&&t<100?1:0)}%`}var lm={none:qi,identifier:e=>e.toFixed(
0),us:e=>Mo(Math.abs(e)<5e-7?0:e,1e3,["\xB5","m",""],"s"),bytes:e=>Mo(e,1024,["","Ki","Mi","Gi","Ti","Pi"],"B"),percent:sm,flops:e=>Mo(e,1e3,ji,"FLOP"),flops_per_s:e=>Mo(e,1e3,ji,"FLOP/s"),bytes_per_s:e=>Mo(e,1e3,ji,"B/s")},Co=e=>String(e).replace("Infinity","inf").toLowerCase();function V(e,t="none"){return e==null?"\u2013":typeof e=="boolean"?e?"yes":"no":typeof e=="string"?e:Number.isFinite(e)?(lm[t]??qi)(e):Co(e)}var Cc=(e,t)=>V(e,t).replace(/^(?=[1-9]|0\.)/,"+"),We=(e,t)=>`${Mc.format(e)} ${t}${e===
1?"":"s"}`,xa=e=>e.replace(/[^.]$/,"$&."),kt=(e,t)=>`${t>0?100*e/t:0}%`;function Gt(e){let t=e.toLowerCase().split(/\s+/).filter(Boolean);return n=>t.every(r=>n.includes(r))}var cm=8;function Tc(e){let[,t="",n=e]=e.match(/^(.*?)\/?(?:tbforge\/)?([^/]*)$/)??[];return[t||".",n]}function To(e){let[t,n]=ge(""),r=Gt(t),o=new Map;for(let a of e.runs){if(a!==e.value&&!r(a.toLowerCase()))continue;let[i]=Tc(a);o.set(i,[...o.get(i)??[],a])}return l("span",{class:"choice runs",children:[l("span",{children:e.label}),e.runs.length>cm&&l(Wt,{label:"Find runs",value:t,onInput:n}),l("select",{"aria-label":e.label,title:e.value,value:e.value,onChange:a=>e.onChange(a.currentTarget.value),
children:[...o].map(([a,i])=>l("optgroup",{label:a,children:i.map(s=>l("option",{value:s,children:Tc(s).filter(c=>c!==".").join(" \xB7 ")},s))},a))})]})}var Kr="(no scope)",Fn=e=>fe("details",{scope:e}),Oo=(e,t="",n="")=>fe("details",{op:e,module:t,placement:n}),ir=e=>fe("details",{location:e}),Po=({timeline:e},t,n="")=>t!==null&&!!e?.steps.some(r=>r.step===t&&(!n||r.host===n));function Zi(e,t,n){return Po(e,t,n)?"timeline":Ie(e,"ledger")?"ledger":void 0}var fm={ops:["name"],op_rates:["name"],collectives:["name"],kernels:["name","op"],kernel_totals:["name"],host_time:["name"],critical_path:["subject"],ledger:["subject"]};function mn(e,t,n){let r=!!K(
e.tables,"ops");return(o,a)=>{let i=String(o.values[a]??""),s=p=>X(n,p,a),c=(p,m)=>()=>fe(p,m);if(i==="")return;if(r&&fm[t]?.includes(o.name))return t.startsWith("kernel")&&o.name==="name"?c("details",{kernel:i}):()=>Oo(i,s("module"),s("placement"));if(o.name==="scope"&&r)return()=>Fn(i);if(o.name==="location")return()=>ir(i);if(["tensor","traced_tensor"].includes(o.name)&&t!=="origin")return Ie(e,"tensors")?c("tensors",{tensor:i}):void 0;if(o.name==="host"&&t==="hosts"&&Ie(e,"ledger"))return c(
"ledger",{host:i});if(o.name!=="step")return;let u=Zi(e,Number(i),s("host"));return u&&c(u,{step:i,host:s("host")})}}var um=2,dm={tf_functions:"functions",hosts:"hosts",buffers:"memory",memory_holders:"memory",ledger:"ledger"};function Ji(e){let{finding:t,overview:n}=e,r=(g,b,v={})=>l(Ve,{onClick:()=>fe(b,v),children:[g," \u2192"]}),{tensor:o,table:a,row:i,sort_by:s}=t?.evidence??{},c=String(t?.step??"");if(o&&Ie(n,"tensors"))return r("Heat map","tensors",{tensor:o,step:c});let u=[a,...e.isNeeded?["ledger","ops","steps"]:[]].map(g=>K(n.tables,g??"")).find(Boolean),p=u?.name!==a?{}:typeof i=="number"?{row:String(
i)}:{sort:s?`-${s}`:""},m=dm[u?.name??""];return l("span",{class:"links",children:[Po(n,t?.step??null)&&r("Timeline","timeline",{step:c}),u&&(m&&Ie(n,m)?r(u.title,m,m==="ledger"?p:{}):r(u.title,"tables",{table:u.name,...p}))]})}function ka({text:e}){return l("p",{class:"advice",children:e.split("`").map((t,n)=>n%2?l("code",{children:t},t):t)})}function hn(e){let{findings:t,linkOf:n}=e,[r,o]=ge(!1),a=new Map,i=t.filter(({code:s})=>{let c=a.get(s)??0;return a.set(s,c+1),r||c<um});return t.length===
0?null:l("ul",{class:"findings","aria-label":"Findings",children:[i.map((s,c)=>l("li",{class:s.severity,children:[l("span",{class:"severity",children:s.severity}),l("div",{children:[l("p",{children:s.message}),s.advice&&s.advice!==i[c-1]?.advice&&l(ka,{text:s.advice})]}),n?.(s)]},s.message)),i.length<t.length&&l("li",{children:l("button",{type:"button",class:"link",onClick:()=>o(!0),children:["Show ",We(t.length-i.length,"similar finding")]})})]})}function gt(e,t){if(e===t)return!0;let n=e.indexOf("\u2026");return n>=0&&t.length>e.length&&t.startsWith(e.slice(0,n))&&t.endsWith(e.slice(n+1))}var Yr=(e,t)=>e===t||e.startsWith(`${t}/`),pm=/^(?:void )?(?:[\w() ]+::)*(\w+)<(.*)$/,mm=/(\w+|\(anonymous namespace\))::|\b(const|operator|lambda|unsigned)\b/g,hm=48,bm=4,gm=e=>[...new Set(e.replace(mm,"").match(/\w+/g))];function wm(e,t){let n=new Map;for(let a of[...t.values()].flat())n.set(a,(n.get(a)??0)+1);let r=a=>n.get(a)??0,o=new Map;return[...t].
map(([a,i])=>{let s=i.filter(p=>t.size===1||r(p)<t.size).sort((p,m)=>r(p)-r(m)||m.length-p.length),c=`${e}<${[...s.slice(0,bm),"\u2026"].join(", ")}>`,u=o.get(c)??0;return o.set(c,u+1),[a,u>0?`${c} #${u+1}`:c]})}function _m(e){let t=new Map;for(let n of e){if(n.length<=hm||!n.includes("<"))continue;let[,r,o=""]=n.match(pm)??[];r&&t.set(r,(t.get(r)??new Map).set(n,gm(o)))}return[...t].flatMap(n=>wm(...n))}function ym(e){let t=new Map;return e.map(r=>{let o=r.lastIndexOf("/")+1,a=r.slice(o).replace(
/:\d+$/,"");return o>0&&t.set(a,(t.get(a)??new Set).add(r.slice(0,o))),{location:r,slash:o,file:a}}).filter(({file:r})=>t.get(r)?.size===1).map(({location:r,slash:o})=>[r,r.slice(o)])}var Oc=new WeakMap;function Xi({name:e,values:t}){let n=Oc.get(t);if(!n){let r=[...new Set(t)].filter(o=>typeof o=="string");n=new Map(e==="location"?ym(r):_m(r)),Oc.set(t,n)}return n}var vm=new Intl.Collator("en",{numeric:!0});function Pc(e){let t=e.filter(({is_text:n,unit:r,values:o})=>n||r==="identifier"||o.some(a=>typeof a=="boolean"));return te(0,xe(e)).map(n=>t.map(({values:r})=>typeof r[n]=="boolean"?V(r[n]):r[n]).join(`
`).toLowerCase())}function Rc(e,t){let{values:n}=e,r=e.is_text?xm(n):n.map(a=>Number.isNaN(a)?1/0:Number(a)),o=t?-1:1;return te(0,n.length).sort((a,i)=>+(n[a]===null)-+(n[i]===null)||o*((r[a]??0)-(r[i]??0))||a-i)}function Ec(e){let t=({values:r})=>r.length>2&&r[0]!==r.at(-1)&&r.every((o,a)=>o!==null&&(a===0||Number(o)<=Number(r[a-1]))),n=e.filter(r=>["us","bytes"].includes(r.unit)&&t(r));return n.find(r=>r.name==="self_us")??n[0]}function xm(e){let t=[...new Set(e)].sort((r,o)=>vm.compare(String(
r),String(o))),n=new Map(t.map((r,o)=>[r,o]));return e.map(r=>n.get(r)??0)}function km(e){if(typeof e=="number")return Co(e);let t=String(e??"").replace(/^[=+\-@\t\r]/,"'$&");return/[",\r\n]/.test(t)?`"${t.replaceAll('"','""')}"`:t}function Ac(e,t,n){let r=[t.map(a=>a.name),...n.map(a=>t.map(i=>i.values[a]??null))].map(a=>`${a.map(km).join(",")}
`),o=document.createElement("a");o.href=URL.createObjectURL(new Blob(r,{type:"text/csv"})),o.download=`${e}.csv`,o.click(),setTimeout(()=>URL.revokeObjectURL(o.href),6e4)}var Qi=28,Sm=480;function Lc(e,t){let r=t&&!t.is_text&&t.unit!=="identifier"?t:e.find(a=>a.is_change)??K(e,"self_us")??K(e,"duration_us")??e.find(a=>a.unit==="us"&&a.name!=="start_us"),o=0;for(let a of r?.values??[])typeof a=="number"&&Number.isFinite(a)&&(o=Math.max(o,Math.abs(a)));return{column:r,most:o}}var $c=e=>e.filter(t=>t.values.some(n=>n!==null));function Mm({text:e}){return e.length<=28||e.endsWith("\u2026>")?l("span",{class:"whole",children:e}):l("span",{class:"cut",children:[l("span",
{children:e.slice(0,-14)}),l("span",{children:e.slice(-14)})]})}function Cm({column:e,row:t,bars:n,links:r}){let o=e.values[t],a=r?.(e,t),i=p=>a?l(Ve,{onClick:a,children:p}):p,s={true:"up",false:"down"}[String(e.isWorse?.[t])]??"";if(typeof o!="number"){let p=V(o);return l("td",{class:`${e.is_text?"text":""} ${o===null?"muted":s}`,title:p,children:i(l(Mm,{text:Xi(e).get(p)??p}))})}let c=Number.isFinite(o)?s:"up",u=e===n.column&&Number.isFinite(o);return l("td",{class:`${c} ${u?"bar":""}`,style:u?
{"--share":kt(Math.abs(o),n.most)}:void 0,title:Co(o),children:i(e.is_change?Cc(o,e.unit):V(o,e.unit))})}function Nc({columns:e,isMarked:t,onPoint:n,...r}){return l("tr",{class:t?"marked":void 0,onMouseEnter:n,onFocusIn:n,children:e.map(o=>l(Cm,{column:o,...r},o.name))})}function sr(e){let t=$c(e.columns).filter(r=>!r.is_detail),n=Lc(t);return l("div",{class:"small-table",children:[l("table",{children:[l("thead",{children:l("tr",{children:t.map(r=>l("th",{class:r.is_text?"text":"",children:r.label},
r.name))})}),l("tbody",{children:[te(0,xe(t)).map(r=>l(Nc,{columns:t,row:r,bars:n,links:e.links,isMarked:!!e.isMarked?.(r),onPoint:()=>e.onPoint?.(r)},r))," "]})," "]})," "]})}function Dc(e){let t=o=>Xi(e).get(o)??o,n=e.values.slice(0,500).map(o=>t(V(o,e.unit)).length),r=Math.max(e.label.length+2,...n);return Math.min(r*7+24,e.is_detail?260:380)}function Tm(e,t){let n=0,r=e.filter(i=>{if(!i.is_text)return!1;let s=n>Sm&&i.name!=="name";return n+=Dc(i),s}),o=e.filter(i=>!r.includes(i)),a=o.findIndex(
i=>i.name==="name");return t&&!t.is_change&&a>=0&&o.indexOf(t)>a&&o.splice(a+1,0,...o.splice(o.indexOf(t),1)),[...o,...r]}function Om(e){let{name:t,label:n,is_text:r}=e.column,o=r?[t,`-${t}`,""]:[`-${t}`,t,""],a=e.sort===t?"ascending":e.sort===`-${t}`?"descending":"none",i=a==="none"?o[0]:o[o.indexOf(e.sort)+1];return l("th",{class:r?"text":"","aria-sort":e.isGivenOrder?"descending":a,children:l("button",{type:"button",title:`Sort by ${n}`,onClick:()=>e.setSort(i??""),children:n})})}function bn(e){
let[t,n]=pe("sort"),[r,o]=pe("filter"),a=xe(e.columns),[i]=pe("row"),s=ee(()=>Ec(e.columns),[e.columns]),c=ee(()=>Tm($c(e.columns),s),[e.columns,s]),u=ee(()=>c.map(Dc),[c]),p=ee(()=>Pc(c),[c]),m=K(c,t.replace(/^-/,"")),g=ee(()=>Lc(c,m),[c,m]),b=ee(()=>m?Rc(m,t.startsWith("-")):te(0,a),[m,t,a]),v=ee(()=>{let O=Gt(r);return b.filter(P=>O(p[P]??""))},[b,p,r]),{ref:x,onScroll:T,first:R,end:k,reveal:S,height:_}=Dn(v.length,Qi);Rt(()=>{i&&_>0&&S(v.indexOf(Number(i))+1)},[i,_>0]);let L=O=>P=>{x.current?.
scrollTo({top:0}),O(P)};return l("div",{class:"data-table",children:[l("div",{class:"toolbar",children:[e.controls,l(Wt,{label:"Filter rows",value:r,onInput:L(o)}),l("output",{children:[v.length<a&&`${V(v.length)} of `,We(a,"row")]}),l("button",{type:"button",class:"plain",onClick:()=>Ac(e.name,e.columns,v),children:"Download CSV"})]}),l("div",{class:"scroller",ref:x,onScroll:T,children:[l("div",{style:{height:`${(v.length+1)*Qi+2}px`},children:[l("div",{style:{height:`${R*Qi}px`}}),l("table",{style:{
minWidth:`${u.reduce((O,P)=>O+P,0)}px`},children:[l("colgroup",{children:c.map((O,P)=>l("col",{style:{width:`${u[P]}px`}},O.name))}),l("thead",{children:l("tr",{children:c.map(O=>l(Om,{column:O,isGivenOrder:!m&&O===s,sort:t,setSort:L(n)},O.name))})}),l("tbody",{children:[v.slice(R,k).map(O=>l(Nc,{columns:c,row:O,bars:g,links:e.links,isMarked:i===String(O)},O))," "]})," "]})," "]})," "]})]})}function es(e,t){return e.map(n=>({...n,values:t.map(r=>n.values[r]??null)}))}var ct=(e,t)=>te(0,xe(e)).filter(n=>t(r=>X(e,r,n)));function Ut(e){let{overview:t,names:n}=e,r=[...t.tables,...t.lookups??[]],o=a=>{let i=K(r,a);return i?Et(t.run,i):[]};return l(Me,{load:()=>Promise.all(n.map(o)),children:a=>e.children(i=>a[n.indexOf(i)]??[])},n.join())}function Ro(e,t){let[n,r]=ge(t),o=Math.min(e-n,Math.max(4*n,50));return[Math.min(e,n),o>0&&l(Ve,{onClick:()=>r(n+o),children:["Show ",o<e-n?`${o} of t\
he other ${e-n}`:`the other ${o}`]})]}function lr(e){let{rows:t,isMarked:n,onPoint:r}=e,[o,a]=Ro(t.length,e.mostRows??20);if(t.length===0)return null;let i=es(e.all,t.slice(0,o)),s=e.columns.flatMap(c=>K(i,c)??[]);return l(ie,{title:e.title,action:l("span",{class:"muted",children:We(t.length,"row")}),children:[l(sr,{columns:s.map(c=>({...c,is_detail:!1})),links:mn(e.overview,e.table,i),isMarked:c=>!!n?.(t[c]??-1),onPoint:c=>r?.(t[c]??-1)}),a&&l("p",{children:a})]})}function Eo(e){let{overview:t,
table:n,keeps:r}=e;return K(t.tables,n)?l(Ut,{overview:t,names:[n],children:o=>l(lr,{...e,all:o(n),rows:ct(o(n),r)})}):null}function ts({columns:e}){let t=K(e,"significant")?.values??[],n=e.find(({name:a})=>a.startsWith("delta"))?.values??[],r=K(e,"is_worse"),o=r?.values??t.map((a,i)=>a?Number(n[i])>0:null);return e.map(a=>/^delta|^change_/.test(a.name)?{...a,is_change:!0,isWorse:o}:r&&a.name==="after"?{...a,isWorse:o}:a)}function Pm(e,t){let n=i=>+(X(e,"significant",i)==="true"),r=K(e,"delta_us")?.values??[],o=i=>Math.abs(Number(r[i])),a=te(0,xe(e));return es(e,a.sort((i,s)=>n(s)-n(i)||o(s)-o(i)).slice(0,t))}function Rm(e,t,n,r){
return(o,a)=>{let i=m=>X(r,m,a),s=i(o.name),c=i("status")?i("status")==="removed":i("new_us")==="0",u=m=>()=>fe("details",{run:c?t:e.run,...m});return s?n==="host_time_changes"&&o.name==="name"?u({op:s}):n==="cause_changes"&&o.name==="spent"?i("subject")?u({op:i("subject")}):()=>fe("ledger",{run:c?t:e.run}):o.name==="scope"?u({scope:s}):n==="op_changes"&&o.name==="name"?i("is_kernel")==="true"?u({kernel:s}):u({op:s,module:i("module"),placement:i("placement")}):o.name==="tensor"&&i("new_status")&&
Ie(e,"tensors")?()=>fe("tensors",{tensor:s}):void 0:void 0}}var Em=(e,t)=>K(e,t)??K(e,`${t.replace(/^tf_|s$/g,"")}_changes`);function Am({diff:e,overview:t,base:n}){let[r]=pe("table"),[o,a,i]=["cause_changes","figure_changes","scope_changes"].map(g=>K(e.tables,g)),s=e.tables.filter(g=>g!==a),c=[r,"ops","tensors"].map(g=>Em(s,g)).find(Boolean)??s[0],u=(g,b)=>Rm(t,n,g,b),p=(g,b)=>{if(!g||g===c)return null;let v=Pm(g.columns,b),x=g.row_count>b&&l(Ve,{onClick:()=>Ui({table:g.name,sort:"",filter:""}),
children:["All ",V(g.row_count)," below"]});return l(ie,{title:g.title,action:x,children:l(sr,{columns:ts({...g,columns:v}),links:u(g.name,v)})})},m=({evidence:g})=>{let{name:b="",columns:v=[]}=K(e.tables,g?.table??"")??{},x=v[0]&&u(b,v)(v[0],g?.row??-1);return x&&l(Ve,{onClick:x,children:"Details \u2192"})};return l(Z,{children:[e.headline&&l("h1",{children:xa(e.measured)}),p(o,8),l(hn,{findings:e.findings,linkOf:m}),a&&l(ie,{title:a.title,children:l(sr,{columns:ts(a)})}),p(i,6),c&&l(ie,{title:"\
Changes",class:"filling tall",children:[l("p",{class:"muted",children:[c.description," ",xe(c.columns)<c.row_count&&`These are the first ${V(xe(c.columns))} rows; tbforge diff has all.`]}),l(bn,{name:c.name,columns:ts(c),links:u(c.name,c.columns),controls:l(vt,{label:"Table",value:c.name,options:s,onChange:g=>bt({table:g,sort:"",filter:""})})},c.name)]}),e.notes.map(({message:g})=>l("p",{class:"muted",children:["Note: ",g]},g))]})}async function Lm(e,{run:t,kind:n}){let r=[...e.filter(o=>o<t).reverse(),
...e.filter(o=>o>t)];return(await Wr(r,o=>o.kind===n,1))[0]}function $m({base:e}){return Rt(()=>bt({base:e}),[e]),l("p",{class:"loading",children:"Loading\u2026"})}function Fc({overview:e,runs:t}){let[n,r]=pe("base");return n?l(Z,{children:[l("div",{class:"toolbar",children:[l(To,{label:"Base",value:n,runs:t,onChange:r}),l("button",{type:"button",class:"plain",onClick:()=>Ui({run:n,base:e.run}),children:"Swap"}),l(To,{label:"New",value:e.run,runs:t,onChange:Gr})]}),l(Me,{load:()=>yc(n,e.run),children:a=>l(
Am,{diff:a,overview:e,base:n})},n)]}):l(Me,{load:()=>Lm(t,e),children:a=>a?l($m,{base:a}):l(Fe,{title:"There is no second run of this kind",command:`tbforge convert logs/before logs/after
tensorboard --logdir logs`,children:"Record the other run under the same log directory, and convert both."})})}var Nm=3,Ic={name:"",kind:"",scope:"",placement:"",module:"",detail:""};function rs({texts:e,label_texts:t}){return Array.from({length:t.length/6},(n,r)=>{let[o="",a="",i="",s="",c="",u=""]=t.slice(6*r,6*r+6).map(p=>e[p]);return{name:o,kind:a,scope:i,placement:s,module:c,detail:u}})}function Dm(e,t,n,r){let o=-t.step_start_ns;return e.later_ns.map((a,i)=>{o+=a;let s={start:o/1e3,end:(o+(e.length_ns[i]??0))/1e3,label:r[e.label[i]??0]??Ic,count:e.count[i]??1},c=e.launch_lane[i],u=(o-(e.launch_lead_ns[i]??
0))/1e3;return c?{...s,launch:{lane:`${n.name} ${c-1}`,time:u}}:s})}function Fm(e,t){let n=[],r;for(let o of e){let a=o.label.scope.split("/").filter(Boolean),i=a.length>t?a.slice(0,t+1).join("/"):"";if(r&&r.label.scope===i)r.end=o.end;else{let s={...Ic,name:a[t]??"",kind:"scope",scope:i};r=i?{start:o.start,end:o.end,label:s,count:1}:void 0,r&&n.push(r)}}return n}var ns=e=>e.length_ns-e.step_start_ns;function Ao({hosts:e},t,n=""){let r=o=>+(o.name===n);return e.flatMap(o=>{let a=o.excerpts.find(
i=>i.step===t);return a?[[o,a]]:[]}).sort((o,a)=>r(a[0])-r(o[0])||ns(a[1])-ns(o[1]))}var Hc={critical_path:"critical path",stalls:"stalls"};function Hm(e,t){let n=rs(e);return t.rows.flatMap((r,o)=>{let a=Dm(r,t,e,n),i=Hc[r.content],s=r.content==="critical_path";if(i)return[{title:i,host:e.name,lane:i,isPath:s,spans:a}];let c=t.rows[o-1],u=c?.lane!==r.lane||c.content in Hc,{device:p="",name:m=""}=e.lanes[r.lane]??{},b=(p!==""||e.lanes.every(x=>!x.device))&&r.content==="ops"&&(u||c?.content!=="op\
s");return[...Array.from({length:b?Nm:0},(x,T)=>Fm(a,T)).filter(x=>x.length>0),a].map((x,T)=>({title:u&&T===0?`${p} ${m}`.trim():"",host:e.name,lane:`${e.name} ${r.lane}`,spans:x}))})}function Vc(e,t,n){return Ao(e,t,n).flatMap(([r,o])=>{let a=`${r.name}: ${V(ns(o)/1e3,"us")}`;return[...e.host_count>1?[{title:a,host:r.name,spans:[]}]:[],...Hm(r,o)]})}function Sa(e,t){let[n,r]=[0,e.length];for(;n<r;){let o=n+r>>1;(e[o]?.end??0)<t?n=o+1:r=o}return n}function Ma({op:e,module:t,kernel:n,scope:r,search:o=""}){if(e)return i=>gt(i.name,e)&&(!t||gt(i.module,t));if(n)return i=>gt(i.detail,n);if(r===Kr)return i=>i.placement!==""&&i.scope==="";if(r)return i=>Yr(i.scope,r)||gt(i.scope,r);let a=Gt(o);return({name:i,scope:s,detail:c})=>a(`${i} ${s} ${c}`.toLowerCase())}function Bc({hosts:e},t){return e.flatMap(n=>{let r=rs(n).map(t);return n.excerpts.filter(({rows:o})=>o.some(a=>a.content!=="critical_path"&&a.label.some(i=>r[i])))}).sort((n,r)=>Number(
r.is_typical)-Number(n.is_typical))}var Lo=["name","self_us","self_percent","calls","type","placement"],Ca=["module","name","shape","bytes","percent","kind","location"];function Hn(e){let{overview:t,kind:n,name:r,sought:o}=e,a=t.timeline,i=(s,c)=>{let[u]=Bc(s,Ma(c)),p=String(u?.step);return u&&l(Ve,{onClick:()=>fe("timeline",{step:p,search:r,...c}),children:"In the timeline \u2192"})};return l("div",{class:"card-head",children:[l("h1",{children:[l("span",{class:"muted",children:n})," ",r]}),a&&o&&l(Me,{load:()=>rr(t.run,a),children:s=>i(
s,o)})]})}function Im({scope:e}){let t=e.split("/");return l(Z,{children:t.map((n,r)=>{let o=t.slice(0,r+1).join("/");return l("span",{children:[r>0&&" / ",n&&l(Ve,{onClick:()=>Fn(o),children:n})]},o)})})}function Vm(e,t){return e==="scope"?l(Im,{scope:t}):e==="location"?l(Ve,{onClick:()=>ir(t),children:t}):t}function $o({columns:e,row:t}){let n=e.filter(r=>(r.values[t]??null)!==null);return l(Z,{children:[l("dl",{class:"facts",children:n.filter(r=>r.is_text&&r.name!=="name").map(({name:r,label:o,
values:a})=>l("div",{children:[l("dt",{children:o}),l("dd",{children:Vm(r,String(a[t]))})]},r))}),l("dl",{class:"figures",children:n.filter(r=>!r.is_text).map(({name:r,label:o,values:a,unit:i})=>l("div",{children:[l("dt",{children:o}),l("dd",{children:V(a[t],i)})]},r))})]})}function No({tables:e,location:t}){let n=e("source_lines"),r=K(n,"location")?.values.indexOf(t)??-1;if(r<0)return null;let o=Number(X(n,"first_line",r)),a=Number(t.slice(t.lastIndexOf(":")+1)),i=l("span",{class:"muted",children:[
X(n,"file",r),", as it was at conversion"]});return l(ie,{title:"Source",action:i,children:l("pre",{class:"listing",children:X(n,"text",r).split(`
`).map((s,c)=>l("div",{class:o+c===a?"marked":void 0,children:[l("span",{class:"muted",children:String(o+c).padStart(5)})," ",s]},c))})})}function In(e){let{overview:t,tables:n}=e,r=e.sections.map(a=>({...a,rows:ct(n(a.table),a.keeps)})).filter(({rows:a})=>a.length>0),o=t.tables.find(({name:a,row_count:i})=>i>(n(a)[0]?.values.length??i));return l(Z,{children:[r.map(a=>l(lr,{...a,overview:t,all:n(a.table)},a.title)),r.length===0&&!e.isFound&&!o&&l("p",{role:"alert",children:"This run has nothing \
by that name."}),o&&l("p",{class:"muted",children:["The tab has only the leading rows of ",o.name,". For all, run"," ",l("code",{children:["tbforge report LOGDIR --table ",o.name," --format csv"]}),"."]})]})}function Bm(e){let t=e===Kr?["",Kr]:[e];return[{title:"Its own ops",table:"ops",keeps:n=>t.includes(n("scope")),columns:[...Lo,"roofline_percent","location"]},{title:"Layers inside it",table:"scopes",keeps:n=>n("scope").replace(/\/[^/]*$|^[^/]*$/,"")===e,columns:["scope","total_us","percent","forward_us","backward_us","matmul_flops"]},{title:"Ops of the layers inside it",table:"ops",keeps:n=>n("scope").startsWith(`${e}/`),columns:[...Lo,"scope"]},{title:"Its share of the peak of memory",table:"m\
emory_by_scope",keeps:n=>Yr(n("scope"),e),columns:["scope","kind","bytes","percent"]},{title:"Its buffers at each program's peak",table:"buffers",keeps:n=>t.includes(n("scope"))||Yr(n("scope"),e),columns:Ca},{title:"What it holds at the peak",table:"memory_holders",keeps:n=>Yr(n("scope"),e),columns:["location","op","kind","bytes","percent"]}]}function zc({overview:e,scope:t}){let n=Bm(t);return l(Ut,{overview:e,names:[...new Set(n.map(({table:r})=>r))],children:r=>{let[o]=ct(r("scopes"),i=>i("sc\
ope")===t),a=K(e.tables,"scopes");return l(Z,{children:[l(Hn,{overview:e,kind:"Layer",name:t,sought:{scope:t}}),o!==void 0&&l($o,{columns:r("scopes"),row:o}),t===Kr&&l("p",{class:"muted",children:a?.description}),l(In,{overview:e,tables:r,sections:n,isFound:o!==void 0})]})}})}function Wc({overview:e,location:t}){let n=e.tables.filter(({name:r,columns:o})=>K(o,"location")&&r!=="op_rates").sort((r,o)=>+(r.name==="ledger")-+(o.name==="ledger")).map(({name:r,title:o,columns:a})=>({title:o,table:r,keeps:i=>i("location")===t,columns:a.filter(i=>!i.is_detail&&i.name!=="location").map(i=>i.name),mostRows:10}));return l(Ut,{overview:e,names:["source_lines",...n.map(({table:r})=>r)],children:r=>l(Z,{children:[l(Hn,{overview:e,kind:"Line",name:t}),l(No,{tables:r,location:t}),l(
In,{overview:e,tables:r,sections:n}),r("source_lines").length===0&&l("p",{class:"muted",children:["To see the code here, run ",l("code",{children:"tbforge convert LOGDIR --source DIR"}),"."]})]})})}var Gc=50,zm=8,Wm=["bitcast","get-tuple-element"],Do=e=>e.replace(/ #\d+$/,"");function Gm(e,t,n){let r=new Map;for(let o of ct(t,a=>a("module")===e)){let[a="",i="",s="",c=""]=["name","opcode","shape","operands"].map(u=>X(t,u,o));r.set(a,{row:o,name:a,opcode:i,shape:s,operands:c.split(" "),users:[]})}for(let o of r.values())for(let a of o.operands)r.get(a)?.users.push(o);for(let o of ct(n,a=>a("module")===Do(e))){let a=r.get(X(n,"name",o));a&&(a.us??=Number(X(n,"self_us",o)))}return r}function Uc(e,t){
let n=new Set(t(e)),r=o=>Wm.includes(o.opcode)&&t(o).length>0;for(let o of n)if(r(o))for(let a of t(o))n.add(a);return[...n].filter(o=>!r(o)).sort((o,a)=>(a.us??0)-(o.us??0))}function Yc({node:e,onClick:t}){let n=e.us===void 0?"":` \xB7 ${V(e.us,"us")}`;return l("button",{type:"button",class:"node",title:e.shape,disabled:!t,onClick:t,children:[l("b",{children:e.name}),l("span",{class:"muted",children:`${e.opcode}${n} \xB7 ${e.shape}`})]})}function Kc(e){let[t,n]=Ro(e.nodes.length,zm),r=o=>(o+.5)*
Gc-3;return l("section",{class:"side","aria-label":e.label,children:[l("div",{children:[e.nodes.slice(0,t).map(o=>l(Yc,{node:o,onClick:()=>e.open(o)},o.name)),t===0&&l("p",{class:"muted",children:["No ",e.label.toLowerCase()]}),n]}),l("svg",{width:"32",height:t*Gc,"aria-hidden":"true",children:te(0,t).map(o=>l("path",{d:`M0 ${r(o)}C16 ${r(o)} 16 ${r(0)} 32 ${r(0)}`},o))})]})}function os(e){let{name:t,programs:n}=e,[r,o]=pe("program"),a=n.includes(r)?r:n[0]??"",[i,s]=[e.tables("instructions"),e.tables(
"ops")],c=ee(()=>Gm(a,i,s),[a,i,s]),u=c.get(t);if(!u)return null;let[p,...m]=X(i,"text",u.row).split(`
`),g=x=>x.operands.flatMap(T=>c.get(T)??[]),b=x=>fe("details",{op:x.name,module:Do(a),program:r}),v=n.length>1&&l(vt,{label:"Program",value:a,options:n,onChange:o});return l(Z,{children:[l(ie,{title:"Producers and consumers",action:v,children:l("div",{class:"graph",children:[l(Kc,{label:"Producers",nodes:Uc(u,g),open:b}),l(Yc,{node:u}),l(Kc,{label:"Consumers",nodes:Uc(u,x=>x.users),open:b})]})}),l(ie,{title:"HLO",children:[l("pre",{class:"listing wrapped",children:p||`${t} = ${u.shape} ${u.opcode}\
(\u2026)`}),!p&&l("p",{class:"muted",children:"The program is too large for all of its text to be kept."})]}),m.length>0&&l(ie,{title:"What it fused",children:l("pre",{class:"listing",children:m.map(x=>x.slice(2)).join(`
`)})})]})}var jc=["total_us","calls","grid","block","registers","occupancy_percent"];function as(e,t){let n=r=>!t||gt(t,Do(r("module")));return[{title:"Its kernels",table:"kernels",keeps:r=>gt(e,r("op"))&&n(r),columns:["name",...jc]},{title:"As a collective",table:"collectives",keeps:r=>gt(e,r("name"))&&n(r),columns:["kind","group_size","calls","bytes","exposed_us","bus_bytes_per_s"]},{title:"Its buffers at each program's peak",table:"buffers",keeps:r=>r("name").replace(/\{.*/,"")===e&&n(r),columns:Ca},{title:"\
Its time on the host",table:"host_time",keeps:r=>gt(e,r("name")),columns:["location","kind","calls","total_us","stall_us","own_stall_us"]},{title:"On the critical path, with all of this name",table:"critical_path",keeps:r=>gt(e,r("subject")),columns:["time_us","percent","cause","location"]}]}var Um=e=>({title:"In the ledger",table:"ledger",keeps:t=>gt(e,t("subject")),columns:["host","step","cause","time_us","location"],mostRows:10});function qc({op:e,module:t,placement:n}){return r=>gt(e,r("name"))&&
(!t||gt(t,r("module")))&&(!n||r("placement")===n)}function Km({overview:e,tables:t,row:n}){let[r="",o="",a=""]=["name","module","location"].map(u=>X(t("ops"),u,n)),[i,...s]=as(r,o),c=i?[{...i,keeps:u=>u("op")===r&&u("module")===o}]:[];return l(Z,{children:[l(Hn,{overview:e,kind:"Op",name:r,sought:{op:r,module:o}}),l($o,{columns:t("ops"),row:n}),l(os,{tables:t,name:r,programs:Zc(t,r,o)}),l(No,{tables:t,location:a}),l(In,{overview:e,tables:t,sections:[...c,...s],isFound:!0})]})}function Zc(e,t,n){
let r=e("instructions");return ct(r,o=>o("name")===t&&Do(o("module"))===n).map(o=>X(r,"module",o))}function Ym(e){let{overview:t,tables:n,sought:r,opCount:o}=e,{op:a,module:i}=r,s=Zc(n,a,i),[c]=ct(n("host_time"),m=>gt(a,m("name"))),u={title:"The ops of this name",table:"ops",keeps:qc(r),columns:[...Lo,"module","location"]},p=o>0?"Ops":s.length>0?"Instruction":"Time in";return l(Z,{children:[l(Hn,{overview:t,kind:p,name:a,sought:{op:a,module:i}}),s.length>0&&o===0&&l("p",{class:"muted",children:"\
The profile has no time for this instruction."}),l(os,{tables:n,name:a,programs:s}),l(No,{tables:n,location:X(n("host_time"),"location",c??-1)}),l(In,{overview:t,tables:n,sections:[u,...as(a,i),Um(a)],isFound:s.length>0})]})}var jm=["ops","instructions","source_lines","ledger",...as("","").map(({table:e})=>e)];function Jc({overview:e,...t}){return l(Ut,{overview:e,names:jm,children:n=>{let r=n("ops"),o=ct(r,qc(t)),a=o.filter(c=>X(r,"module",c)===t.module),[i,...s]=t.placement&&a.length>0?a:o;return i!==
void 0&&s.length===0?l(Km,{overview:e,tables:n,row:i}):l(Ym,{overview:e,tables:n,sought:t,opCount:o.length})}})}function Xc({overview:e,kernel:t}){let n=o=>o("name")===t,r={title:"The ops that launch it",table:"kernels",keeps:n,columns:["op","module",...jc]};return l(Ut,{overview:e,names:["kernel_totals","kernels"],children:o=>{let[a]=ct(o("kernel_totals"),n);return l(Z,{children:[l(Hn,{overview:e,kind:"Kernel",name:t,sought:{kernel:t}}),a!==void 0&&l($o,{columns:o("kernel_totals"),row:a}),l(In,
{overview:e,tables:o,sections:[r]})]})}})}function Qc({overview:e}){let{op:t,module:n="",placement:r="",kernel:o,scope:a,location:i}=Ur(),s={overview:e,key:JSON.stringify([t,n,r,o,a,i])};return t?l(Jc,{...s,op:t,module:n,placement:r}):o?l(Xc,{...s,kernel:o}):a?l(zc,{...s,scope:a}):i?l(Wc,{...s,location:i}):l(Fe,{title:"Nothing is chosen",command:"tbforge report LOGDIR --table ops",children:"Click a layer, an op or a line in any other view."})}var is=10,ef=[{name:"not_traced",label:"not traced",colour:"layer-0"},{name:"concrete",label:"concrete",colour:"layer-2"},{name:"traced",label:"traced",colour:"layer-4"},{name:"eager",label:"eager",colour:"layer-1"}];function qm(e){let t=new Map;for(let n of te(0,xe(e))){let r=s=>K(e,s)?.values[n]??null,o=String(r("function")),a={calls:0,retraces:0,time:0,timeByMode:new Map},i=t.get(o)??{name:o,compiler:r("compiler"),...a};i.calls+=Number(r("calls")),i.retraces+=Number(r("retraces")),i.time+=Number(
r("self_us")),i.timeByMode.set(r("mode"),Number(r("self_us"))),t.set(o,i)}return[...t.values()].sort((n,r)=>r.time-n.time)}function Zm({totals:e,longest:t}){return l("div",{class:"stack",children:ef.filter(({name:n})=>e.timeByMode.has(n)).map(({name:n,label:r,colour:o})=>{let a=e.timeByMode.get(n)??0,i={width:kt(a,t),background:`var(--${o})`};return l("i",{style:i,title:`${r}: ${V(a,"us")}`},n)})})}function Jm({columns:e}){let t=qm(e),n=t.length>is?`, for ${is} of ${t.length} functions`:"",r=l("\
div",{class:"legend",children:ef.map(({name:o,label:a,colour:i})=>l(xt,{colour:i,children:a},o))});return l(ie,{title:`Time by mode${n}`,action:r,children:l("table",{class:"modes",children:[l("thead",{children:l("tr",{children:[l("th",{class:"text",children:"function"}),l("th",{class:"text",children:"compiler"}),l("th",{children:"calls"}),l("th",{children:"retraces"}),l("th",{children:"self"}),l("th",{class:"text",children:"by mode"})]})}),l("tbody",{children:t.slice(0,is).map(o=>l("tr",{children:[
l("td",{class:"text",title:o.name,children:o.name}),l("td",{class:"text",children:V(o.compiler)}),l("td",{children:V(o.calls)}),l("td",{class:o.retraces>0?"up":"muted",children:V(o.retraces)}),l("td",{children:V(o.time,"us")}),l("td",{children:l(Zm,{totals:o,longest:t[0]?.time??0})})]},o.name))})]})})}function tf({overview:e,runs:t}){let n=K(e.tables,"tf_functions"),r=K(e.tables,"compilations"),o=r&&l("button",{type:"button",class:"link",onClick:()=>fe("tables",{table:"compilations"}),children:[
We(r.row_count,"XLA compilation")," \u2192"]});if(!n)return l(Fe,{title:"This run has no tf.function calls",command:`with tf.profiler.experimental.Profile(LOGDIR):
    train()
tbforge.convert(LOGDIR)`,others:{runs:t,view:"functions"},children:["They come from TensorFlow's profiler; JAX records only its compilations. ",o]});let a=["retracing","recompilation"];return l(Z,{children:[l(hn,{findings:e.findings.filter(({code:i})=>a.includes(i))}),l(Me,{load:()=>Et(e.run,n),children:i=>l(Z,{children:[l(Jm,{columns:i}),l(ie,{title:"Calls",class:"filling",action:o,children:[l("p",{class:"muted",children:n.description}),l(bn,{name:n.name,columns:i})]})]})})]})}var nf=new Nn(!1);function rf(){let e=parent.document.body,t=()=>{let n=e.classList.contains("dark-mode");document.documentElement.dataset.theme=n?"dark":"light",nf.set(n)};new MutationObserver(t).observe(e,{attributeFilter:["class"]}),t()}var kn=()=>or(nf),we=e=>getComputedStyle(document.documentElement).getPropertyValue(`--${e}`).trim(),Xm=11,of=e=>`layer-${e%Xm}`;function ss(e,t,n){let r=e?.getContext("2d");if(!(!e||!r||t===0))return e.width=t*devicePixelRatio,e.height=n*devicePixelRatio,e.style.width=`${t}px`,e.style.height=`${n}px`,r.scale(devicePixelRatio,devicePixelRatio),r.font=`11px ${getComputedStyle(document.body).fontFamily}`,r.textBaseline="middle",r}function Ta(e){let t=zt(null),n=zt(null),{width:r}=So(t),o=kn();return Bt(()=>{let a=ss(n.current,r,e.height);a&&e.draw(a,r)},[r,e.height,o,...e.drawsAnew]),l("div",{class:"plot",style:{height:`${e.
height}px`},ref:t,children:l("canvas",{role:"img","aria-label":e.label,ref:n,onMouseMove:a=>e.onPoint(a.offsetX,a.offsetY,r),onClick:e.onClick})})}var jr=200,Fo=18,Qm=400;function e0(e){let t=te(0,xe(e)),n=c=>Number(X(e,"step",c)),r=[...new Set(t.map(c=>X(e,"host",c)))],o=[...new Set(t.map(n))].sort((c,u)=>c-u),a=new Map(r.map((c,u)=>[c,u])),i=new Map(o.map((c,u)=>[c,u])),s=new Int32Array(r.length*o.length).fill(-1);for(let c of t.toReversed()){let u=a.get(X(e,"host",c))??0;s[u*o.length+(i.get(n(c))??0)]=c}return{hosts:r,steps:o,cells:s}}function t0({overview:e,columns:t}){let[n,r]=pe("measure"),[o,a]=ge(),{hosts:i,steps:s,cells:c}=ee(()=>e0(
t),[t]),u=t.filter(S=>S.unit==="us"&&S.values.some(_=>_!==null)),p=[n,"late_us","duration_us"].map(S=>K(u,S)).find(Boolean),m=S=>p?.values[c[S]??-1]??null,g=(p?.values??[]).reduce((S,_)=>Math.max(S,Number(_)),0),b=Math.min(26,Qm/i.length);function v(S,_){let L=(_-jr)/s.length,O=Math.min(L,b)>6?1:0;S.fillStyle=we("layer-4"),c.forEach((P,F)=>{if(P<0)return;S.globalAlpha=.07+.93*Number(m(F))/(g||1);let[J,M]=[F%s.length*L,Math.floor(F/s.length)*b],[E,H]=[Math.max(L-O,1),Math.max(b-O,1)];S.fillRect(jr+
J,Fo+M,E,H)}),S.globalAlpha=1,S.fillStyle=we("muted");for(let P=0;P<i.length;P+=Math.ceil(14/b))S.fillText(i[P]??"",0,Fo+(P+.5)*b,jr-8);S.textAlign="center";for(let P=0;P<s.length;P+=Math.ceil(48/L))S.fillText(String(s[P]),jr+(P+.5)*L,Fo/2)}function x(S,_,L){let O=Math.floor((S-jr)/(L-jr)*s.length),P=Math.floor((_-Fo)/b),F=P*s.length+O,J=O>=0&&O<s.length&&P>=0&&(c[F]??-1)>=0;a(J?F:void 0)}let T=s[(o??0)%s.length]??0,R=i[Math.floor((o??0)/s.length)]??"",k=o===void 0?void 0:Zi(e,T,R);return l(ie,{
title:"Hosts by steps",children:[l("div",{class:"toolbar",children:[l(vt,{label:"Colour by",value:p?.name??"",options:u.map(({name:S,label:_})=>({name:S,title:_})),onChange:r}),l("output",{children:o===void 0?`The darkest is ${V(g,"us")}.${p?.name==="late_us"?" A host is late by as long as the others waited for it.":""}`:`${R}, step ${T}: ${V(m(o),"us")}`}),k&&l("span",{class:"muted",children:["A click opens its ",k,"."]})]}),l(Ta,{label:"Hosts by steps",height:Math.ceil(Fo+i.length*b),draw:v,drawsAnew:[
p],onPoint:x,onClick:()=>k&&fe(k,{step:String(T),host:R})})]})}function af({overview:e,runs:t}){let[n,r]=["steps","hosts"].map(a=>K(e.tables,a));if(!r||!Ie(e,"hosts"))return l(Fe,{title:"This run has no hosts to compare",command:"tbforge convert LOGDIR --join",others:{runs:t,view:"hosts"},children:"Profile every process of the job. If each has its own logdir, join them."});let o=["straggler","changing_straggler","missing_hosts","unrelated_hosts"];return l(Z,{children:[l(hn,{findings:e.findings.filter(
({code:a})=>o.includes(a))}),n&&l(Me,{load:()=>Et(e.run,n),children:a=>l(t0,{overview:e,columns:a})}),l(ie,{title:r.title,class:"filling",children:[l("p",{class:"muted",children:r.description}),l(Me,{load:()=>Et(e.run,r),children:a=>l(bn,{name:"hosts",columns:a,links:mn(e,"hosts",a)})})]})]})}function n0(e){let[t,n]=[e("steps"),e("ledger")],r=1e-7,o=0,a=te(0,xe(t)).map(c=>{let[u="",p=""]=["host","step"].map(x=>X(t,x,c)),m=Number(X(t,"wall_us",c)),g=o,b=()=>X(n,"host",o)===u&&X(n,"step",o)===p;for(let x=m;x>r+1e-12*m&&b();o++)x-=Number(X(n,"time_us",o));let v=X(t,"is_steady",c)==="true";return{host:u,number:p,isSteady:v,wallUs:m,rows:te(g,o)}}),i=a.some(c=>c.rows.length===0&&c.wallUs>r),s=a.filter(c=>c.rows.length>0);return i?s.slice(0,-1):s}var sf=e=>e.reduce((t,n)=>t+n.wallUs,0)/e.length;
function r0(e,t){let n=new Map;for(let s of t.flatMap(c=>c.rows)){let c=`${X(e,"cause",s)} ${X(e,"subject",s)}`,u=n.get(c)??{row:s,us:0};u.us+=Number(X(e,"time_us",s))/t.length,n.set(c,u)}let r=[...n.values()].sort((s,c)=>c.us-s.us),o=sf(t),a=({name:s,values:c})=>r.map(({row:u,us:p})=>s==="time_us"?p:c[u]??null),i=r.map(({us:s})=>100*s/o);return[...e.map(s=>({...s,values:a(s)})),{name:"percent",label:"percent",unit:"percent",is_text:!1,values:i}]}function o0(e){let t=e.filter(o=>o.isSteady),n=(o,a,i)=>({
name:o,title:`The mean of ${We(i.length,a)}`,steps:i}),r=new Map;for(let o of e)r.set(o.number,[...r.get(o.number)??[],o]);return[...t.length>0?[n("steady","steady step",t)]:[],...t.length<e.length?[n("all","step",e)]:[],...[...r].map(([o,a])=>({name:o,title:a.length>1?`The mean of ${a.length} steps ${o}`:`Step ${o}`,steps:a}))].map(o=>({...o,title:`${o.title} (${V(sf(o.steps),"us")})`}))}function a0({overview:e,tables:t}){let n=Ur(),r=t("ledger"),o=ee(()=>n0(t),[r]),a=ee(()=>[...new Set(o.map(R=>R.
host))],[o]),i=n.row?Number(n.row):-1,s=X(r,"cause",i),c=n.host||X(r,"host",i),u=a.includes(c)?c:a[0]??"",p=ee(()=>o0(o.filter(R=>R.host===u)),[o,u]),m=R=>R.rows.some(k=>X(r,"cause",k)===s),g=K(p,n.step??"")??p.find(R=>s&&R.steps.some(m))??p[0],b=ee(()=>r0(r,g?.steps??[]),[r,g]),v=te(0,xe(b)),x=R=>X(b,"cause",R)===s,T=g?.name??"";return l(Z,{children:[l("div",{class:"toolbar",children:[a.length>1&&l(vt,{label:"Host",value:u,options:a,onChange:R=>bt({host:R})}),l(vt,{label:"Step",value:T,options:p,
onChange:R=>bt({step:R})}),Po(e,Number(T),u)&&l(Ve,{onClick:()=>fe("timeline",{step:T,host:u}),children:"Timeline \u2192"})]}),(n.step&&n.step!==T||c&&c!==u)&&l("p",{role:"alert",children:"The tab has no ledger for that step, so this is another."}),l("p",{class:"muted",children:K(e.tables,"ledger")?.description}),l(lr,{overview:e,title:"Where the step's time goes",table:"ledger",all:b,rows:v,mostRows:Math.max(15,v.findIndex(x)+1),columns:["cause","subject","time_us","percent","location"],isMarked:x},
`${u} ${T}`)]})}function lf({overview:e,runs:t}){return Ie(e,"ledger")?l(Z,{children:[l(Ut,{overview:e,names:["steps","ledger"],children:n=>l(a0,{overview:e,tables:n})}),l(Eo,{overview:e,title:"The critical path of the mean step",table:"critical_path",keeps:()=>!0,mostRows:10,columns:["subject","time_us","percent","cause","location"]})]}):l(Fe,{title:"This run has no ledger",command:"tbforge convert LOGDIR",others:{runs:t,view:"ledger"},children:"Profiles with steps get one when they are convert\
ed. If an earlier tbforge wrote this run, convert it again."})}var i0="uplot",s0="u-hz",l0="u-vt",c0="u-title",f0="u-wrap",u0="u-under",d0="u-over",p0="u-axis",ur="u-off",m0="u-select",h0="u-cursor-x",b0="u-cursor-y",g0="u-cursor-pt",w0="u-legend",_0="u-live",y0="u-inline",v0="u-series",x0="u-marker",cf="u-label",k0="u-value",Io="width",Vo="height";var ff="bottom",qr="left",ls="right",Ms="#000",uf=Ms+"0",cs="mousemove",df="mousedown",fs="mouseup",pf="mouseenter",mf="mouseleave",hf="dblclick",S0="resize",M0="scroll",bf="change",Aa="dppxchange",Cs="--",no=typeof window<"u",hs=no?document:null,Jr=no?window:null,C0=no?navigator:null,_e,Oa;function bs(){let e=devicePixelRatio;_e!=e&&(_e=e,Oa&&ws(bf,Oa,bs),Oa=matchMedia(`(min-resolution: ${_e-.001}dppx) and (max-resolution: ${_e+.001}dppx)`),dr(bf,Oa,bs),Jr.dispatchEvent(new CustomEvent(Aa)))}function At(e,t){
if(t!=null){let n=e.classList;!n.contains(t)&&n.add(t)}}function gs(e,t){let n=e.classList;n.contains(t)&&n.remove(t)}function Le(e,t,n){e.style[t]=n+"px"}function tn(e,t,n,r){let o=hs.createElement(e);return t!=null&&At(o,t),n?.insertBefore(o,r),o}function Kt(e,t){return tn("div",e,t)}var gf=new WeakMap;function gn(e,t,n,r,o){let a="translate("+t+"px,"+n+"px)",i=gf.get(e);a!=i&&(e.style.transform=a,gf.set(e,a),t<0||n<0||t>r||n>o?At(e,ur):gs(e,ur))}var wf=new WeakMap;function _f(e,t,n){let r=t+n,
o=wf.get(e);r!=o&&(wf.set(e,r),e.style.background=t,e.style.borderColor=n)}var yf=new WeakMap;function vf(e,t,n,r){let o=t+""+n,a=yf.get(e);o!=a&&(yf.set(e,o),e.style.height=n+"px",e.style.width=t+"px",e.style.marginLeft=r?-t/2+"px":0,e.style.marginTop=r?-n/2+"px":0)}var Ts={passive:!0},T0={...Ts,capture:!0};function dr(e,t,n,r){t.addEventListener(e,n,r?T0:Ts)}function ws(e,t,n,r){t.removeEventListener(e,n,Ts)}no&&bs();function nn(e,t,n,r){let o;n=n||0,r=r||t.length-1;let a=r<=2147483647;for(;r-
n>1;)o=a?n+r>>1:Lt((n+r)/2),t[o]<e?n=o:r=o;return e-t[n]<=t[r]-e?n:r}function qf(e){return(n,r,o)=>{let a=-1,i=-1;for(let s=r;s<=o;s++)if(e(n[s])){a=s;break}for(let s=o;s>=r;s--)if(e(n[s])){i=s;break}return[a,i]}}var Zf=e=>e!=null,Jf=e=>e!=null&&e>0,Na=qf(Zf),O0=qf(Jf);function P0(e,t,n,r=0,o=!1){let a=o?O0:Na,i=o?Jf:Zf;[t,n]=a(e,t,n);let s=e[t],c=e[t];if(t>-1)if(r==1)s=e[t],c=e[n];else if(r==-1)s=e[n],c=e[t];else for(let u=t;u<=n;u++){let p=e[u];i(p)&&(p<s?s=p:p>c&&(c=p))}return[s??Ce,c??-Ce]}function Da(e,t,n,r){
let o=Sf(e),a=Sf(t);e==t&&(o==-1?(e*=n,t/=n):(e/=n,t*=n));let i=n==10?Sn:Xf,s=o==1?Lt:Yt,c=a==1?Yt:Lt,u=s(i(Ze(e))),p=c(i(Ze(t))),m=Xr(n,u),g=Xr(n,p);return n==10&&(u<0&&(m=Te(m,-u)),p<0&&(g=Te(g,-p))),r||n==2?(e=m*o,t=g*a):(e=nu(e,m),t=Fa(t,g)),[e,t]}function Os(e,t,n,r){let o=Da(e,t,n,r);return e==0&&(o[0]=0),t==0&&(o[1]=0),o}var Ps=.1,xf={mode:3,pad:Ps},zo={pad:0,soft:null,mode:0},R0={min:zo,max:zo};function La(e,t,n,r){return Ha(n)?kf(e,t,n):(zo.pad=n,zo.soft=r?0:null,zo.mode=r?3:0,kf(e,t,R0))}
function me(e,t){return e??t}function E0(e,t,n){for(t=me(t,0),n=me(n,e.length-1);t<=n;){if(e[t]!=null)return!0;t++}return!1}function kf(e,t,n){let r=n.min,o=n.max,a=me(r.pad,0),i=me(o.pad,0),s=me(r.hard,-Ce),c=me(o.hard,Ce),u=me(r.soft,Ce),p=me(o.soft,-Ce),m=me(r.mode,0),g=me(o.mode,0),b=t-e,v=Sn(b),x=wt(Ze(e),Ze(t)),T=Sn(x),R=Ze(T-v);(b<1e-24||R>10)&&(b=0,(e==0||t==0)&&(b=1e-24,m==2&&u!=Ce&&(a=0),g==2&&p!=-Ce&&(i=0)));let k=b||x||1e3,S=Sn(k),_=Xr(10,Lt(S)),L=k*(b==0?e==0?.1:1:a),O=Te(nu(e-L,_/10),
24),P=e>=u&&(m==1||m==3&&O<=u||m==2&&O>=u)?u:Ce,F=wt(s,O<P&&e>=P?P:rn(P,O)),J=k*(b==0?t==0?.1:1:i),M=Te(Fa(t+J,_/10),24),E=t<=p&&(g==1||g==3&&M>=p||g==2&&M<=p)?p:-Ce,H=rn(c,M>E&&t<=E?E:wt(E,M));return F==H&&F==0&&(H=100),[F,H]}var A0=new Intl.NumberFormat(no?C0.language:"en-US"),Rs=e=>A0.format(e),$t=Math,Ea=$t.PI,Ze=$t.abs,Lt=$t.floor,qe=$t.round,Yt=$t.ceil,rn=$t.min,wt=$t.max,Xr=$t.pow,Sf=$t.sign,Sn=$t.log10,Xf=$t.log2,L0=(e,t=1)=>$t.sinh(e)*t,us=(e,t=1)=>$t.asinh(e/t),Ce=1/0;function Mf(e){return(Sn(
(e^e>>31)-(e>>31))|0)+1}function _s(e,t,n){return rn(wt(e,t),n)}function Qf(e){return typeof e=="function"}function ce(e){return Qf(e)?e:()=>e}var $0=()=>{},eu=e=>e,tu=(e,t)=>t,N0=e=>null,Cf=e=>!0,Tf=(e,t)=>e==t,D0=/\.\d*?(?=9{6,}|0{6,})/gm,pr=e=>{if(ou(e)||Bn.has(e))return e;let t=`${e}`,n=t.match(D0);if(n==null)return e;let r=n[0].length-1;if(t.indexOf("e-")!=-1){let[o,a]=t.split("e");return+`${pr(o)}e${a}`}return Te(e,r)};function cr(e,t){return pr(Te(pr(e/t))*t)}function Fa(e,t){return pr(Yt(
pr(e/t))*t)}function nu(e,t){return pr(Lt(pr(e/t))*t)}function Te(e,t=0){if(ou(e))return e;let n=10**t,r=e*n*(1+Number.EPSILON);return qe(r)/n}var Bn=new Map;function ru(e){return((""+e).split(".")[1]||"").length}function Go(e,t,n,r){let o=[],a=r.map(ru);for(let i=t;i<n;i++){let s=Ze(i),c=Te(Xr(e,i),s);for(let u=0;u<r.length;u++){let p=e==10?+`${r[u]}e${i}`:r[u]*c,m=(i>=0?0:s)+(i>=a[u]?0:a[u]),g=e==10?p:Te(p,m);o.push(g),Bn.set(g,m)}}return o}var Wo={},Es=[],Qr=[null,null],Vn=Array.isArray,ou=Number.
isInteger,F0=e=>e===void 0;function Of(e){return typeof e=="string"}function Ha(e){let t=!1;if(e!=null){let n=e.constructor;t=n==null||n==Object}return t}function H0(e){return e!=null&&typeof e=="object"}var I0=Object.getPrototypeOf(Uint8Array),au="__proto__";function eo(e,t=Ha){let n;if(Vn(e)){let r=e.find(o=>o!=null);if(Vn(r)||t(r)){n=Array(e.length);for(let o=0;o<e.length;o++)n[o]=eo(e[o],t)}else n=e.slice()}else if(e instanceof I0)n=e.slice();else if(t(e)){n={};for(let r in e)r!=au&&(n[r]=eo(
e[r],t))}else n=e;return n}function Ke(e){let t=arguments;for(let n=1;n<t.length;n++){let r=t[n];for(let o in r)o!=au&&(Ha(e[o])?Ke(e[o],eo(r[o])):e[o]=eo(r[o]))}return e}var V0=0,B0=1,z0=2;function W0(e,t,n){for(let r=0,o,a=-1;r<t.length;r++){let i=t[r];if(i>a){for(o=i-1;o>=0&&e[o]==null;)e[o--]=null;for(o=i+1;o<n&&e[o]==null;)e[a=o++]=null}}}function G0(e,t){if(Y0(e)){let i=e[0].slice();for(let s=1;s<e.length;s++)i.push(...e[s].slice(1));return j0(i[0])||(i=K0(i)),i}let n=new Set;for(let i=0;i<
e.length;i++){let c=e[i][0],u=c.length;for(let p=0;p<u;p++)n.add(c[p])}let r=[Array.from(n).sort((i,s)=>i-s)],o=r[0].length,a=new Map;for(let i=0;i<o;i++)a.set(r[0][i],i);for(let i=0;i<e.length;i++){let s=e[i],c=s[0];for(let u=1;u<s.length;u++){let p=s[u],m=Array(o).fill(void 0),g=t?t[i][u]:B0,b=[];for(let v=0;v<p.length;v++){let x=p[v],T=a.get(c[v]);x===null?g!=V0&&(m[T]=x,g==z0&&b.push(T)):m[T]=x}W0(m,b,o),r.push(m)}}return r}var U0=typeof queueMicrotask>"u"?e=>Promise.resolve().then(e):queueMicrotask;
function K0(e){let t=e[0],n=t.length,r=Array(n);for(let a=0;a<r.length;a++)r[a]=a;r.sort((a,i)=>t[a]-t[i]);let o=[];for(let a=0;a<e.length;a++){let i=e[a],s=Array(n);for(let c=0;c<n;c++)s[c]=i[r[c]];o.push(s)}return o}function Y0(e){let t=e[0][0],n=t.length;for(let r=1;r<e.length;r++){let o=e[r][0];if(o.length!=n)return!1;if(o!=t){for(let a=0;a<n;a++)if(o[a]!=t[a])return!1}}return!0}function j0(e,t=100){let n=e.length;if(n<=1)return!0;let r=0,o=n-1;for(;r<=o&&e[r]==null;)r++;for(;o>=r&&e[o]==null;)
o--;if(o<=r)return!0;let a=wt(1,Lt((o-r+1)/t));for(let i=e[r],s=r+a;s<=o;s+=a){let c=e[s];if(c!=null){if(c<=i)return!1;i=c}}return!0}var iu=["January","February","March","April","May","June","July","August","September","October","November","December"],su=["Sunday","Monday","Tuesday","Wednesday","Thursday","Friday","Saturday"];function lu(e){return e.slice(0,3)}var q0=su.map(lu),Z0=iu.map(lu),J0={MMMM:iu,MMM:Z0,WWWW:su,WWW:q0};function Ho(e){return(e<10?"0":"")+e}function X0(e){return(e<10?"00":e<
100?"0":"")+e}var Q0={YYYY:e=>e.getFullYear(),YY:e=>(e.getFullYear()+"").slice(2),MMMM:(e,t)=>t.MMMM[e.getMonth()],MMM:(e,t)=>t.MMM[e.getMonth()],MM:e=>Ho(e.getMonth()+1),M:e=>e.getMonth()+1,DD:e=>Ho(e.getDate()),D:e=>e.getDate(),WWWW:(e,t)=>t.WWWW[e.getDay()],WWW:(e,t)=>t.WWW[e.getDay()],HH:e=>Ho(e.getHours()),H:e=>e.getHours(),h:e=>{let t=e.getHours();return t==0?12:t>12?t-12:t},AA:e=>e.getHours()>=12?"PM":"AM",aa:e=>e.getHours()>=12?"pm":"am",a:e=>e.getHours()>=12?"p":"a",mm:e=>Ho(e.getMinutes()),
m:e=>e.getMinutes(),ss:e=>Ho(e.getSeconds()),s:e=>e.getSeconds(),fff:e=>X0(e.getMilliseconds())};function As(e,t){t=t||J0;let n=[],r=/\{([a-z]+)\}|[^{]+/gi,o;for(;o=r.exec(e);)n.push(o[0][0]=="{"?Q0[o[1]]:o[0]);return a=>{let i="";for(let s=0;s<n.length;s++)i+=typeof n[s]=="string"?n[s]:n[s](a,t);return i}}var eh=new Intl.DateTimeFormat().resolvedOptions().timeZone;function th(e,t){let n;return t=="UTC"||t=="Etc/UTC"?n=new Date(+e+e.getTimezoneOffset()*6e4):t==eh?n=e:(n=new Date(e.toLocaleString(
"en-US",{timeZone:t})),n.setMilliseconds(e.getMilliseconds())),n}var cu=e=>e%1==0,$a=[1,2,2.5,5],nh=Go(10,-32,0,$a),fu=Go(10,0,32,$a),rh=fu.filter(cu),fr=nh.concat(fu),Ls=`
`,uu="{YYYY}",Pf=Ls+uu,du="{M}/{D}",Bo=Ls+du,Pa=Bo+"/{YY}",pu="{aa}",oh="{h}:{mm}",Zr=oh+pu,Rf=Ls+Zr,Ef=":{ss}",ve=null;function mu(e){let t=e*1e3,n=t*60,r=n*60,o=r*24,a=o*30,i=o*365,c=(e==1?Go(10,0,3,$a).filter(cu):Go(10,-3,0,$a)).concat([t,t*5,t*10,t*15,t*30,n,n*5,n*10,n*15,n*30,r,r*2,r*3,r*4,r*6,r*8,r*12,o,o*2,o*3,o*4,o*5,o*6,o*7,o*8,o*9,o*10,o*15,a,a*2,a*3,a*4,a*6,i,i*2,i*5,i*10,i*25,i*50,i*100]),u=[[i,uu,ve,ve,ve,ve,ve,ve,1],[o*28,"{MMM}",Pf,ve,ve,ve,ve,ve,1],[o,du,Pf,ve,ve,ve,ve,ve,1],[r,"\
{h}"+pu,Pa,ve,Bo,ve,ve,ve,1],[n,Zr,Pa,ve,Bo,ve,ve,ve,1],[t,Ef,Pa+" "+Zr,ve,Bo+" "+Zr,ve,Rf,ve,1],[e,Ef+".{fff}",Pa+" "+Zr,ve,Bo+" "+Zr,ve,Rf,ve,1]];function p(m){return(g,b,v,x,T,R)=>{let k=[],S=T>=i,_=T>=a&&T<i,L=m(v),O=Te(L*e,3),P=ds(L.getFullYear(),S?0:L.getMonth(),_||S?1:L.getDate()),F=Te(P*e,3);if(_||S){let J=_?T/a:0,M=S?T/i:0,E=O==F?O:Te(ds(P.getFullYear()+M,P.getMonth()+J,1)*e,3),H=new Date(qe(E/e)),D=H.getFullYear(),W=H.getMonth();for(let I=0;E<=x;I++){let re=ds(D+M*I,W+J*I,1),Y=re-m(Te(
re*e,3));E=Te((+re+Y)*e,3),E<=x&&k.push(E)}}else{let J=T>=o?o:T,M=Lt(v)-Lt(O),E=F+M+Fa(O-F,J);k.push(E);let H=m(E),D=H.getHours()+H.getMinutes()/n+H.getSeconds()/r,W=T/r,I=g.axes[b]._space,re=R/I;for(;E=Te(E+T,e==1?0:3),!(E>x);)if(W>1){let Y=Lt(Te(D+W,6))%24,ue=m(E).getHours()-Y;ue>1&&(ue=-1),E-=ue*r,D=(D+W)%24;let ke=k[k.length-1];Te((E-ke)/T,3)*re>=.7&&k.push(E)}else k.push(E)}return k}}return[c,u,p]}var[ah,ih,sh]=mu(1),[lh,ch,fh]=mu(.001);Go(2,-53,53,[1]);function Af(e,t){return e.map(n=>n.map(
(r,o)=>o==0||o==8||r==null?r:t(o==1||n[8]==0?r:n[1]+r)))}function Lf(e,t){return(n,r,o,a,i)=>{let s=t.find(v=>i>=v[0])||t[t.length-1],c,u,p,m,g,b;return r.map(v=>{let x=e(v),T=x.getFullYear(),R=x.getMonth(),k=x.getDate(),S=x.getHours(),_=x.getMinutes(),L=x.getSeconds(),O=T!=c&&s[2]||R!=u&&s[3]||k!=p&&s[4]||S!=m&&s[5]||_!=g&&s[6]||L!=b&&s[7]||s[1];return c=T,u=R,p=k,m=S,g=_,b=L,O(x)})}}function uh(e,t){let n=As(t);return(r,o,a,i,s)=>o.map(c=>n(e(c)))}function ds(e,t,n){return new Date(e,t,n)}function $f(e,t){
return t(e)}var dh="{YYYY}-{MM}-{DD} {h}:{mm}{aa}";function Nf(e,t){return(n,r,o,a)=>a==null?Cs:t(e(r))}function ph(e,t){let n=e.series[t];return n.width?n.stroke(e,t):n.points.width?n.points.stroke(e,t):null}function mh(e,t){return e.series[t].fill(e,t)}var hh={show:!0,live:!0,isolate:!1,mount:$0,markers:{show:!0,width:2,stroke:ph,fill:mh,dash:"solid"},idx:null,idxs:null,values:[]};function bh(e,t){let n=e.cursor.points,r=Kt(),o=n.size(e,t);Le(r,Io,o),Le(r,Vo,o);let a=o/-2;Le(r,"marginLeft",a),
Le(r,"marginTop",a);let i=n.width(e,t,o);return i&&Le(r,"borderWidth",i),r}function gh(e,t){let n=e.series[t].points;return n._fill||n._stroke}function wh(e,t){let n=e.series[t].points;return n._stroke||n._fill}function _h(e,t){return e.series[t].points.size}var ps=[0,0];function yh(e,t,n){return ps[0]=t,ps[1]=n,ps}function Ra(e,t,n,r=!0){return o=>{o.button==0&&(!r||o.target==t)&&n(o)}}function ms(e,t,n,r=!0){return o=>{(!r||o.target==t)&&n(o)}}var vh={show:!0,x:!0,y:!0,lock:!1,move:yh,points:{
one:!1,show:bh,size:_h,width:0,stroke:wh,fill:gh},bind:{mousedown:Ra,mouseup:Ra,click:Ra,dblclick:Ra,mousemove:ms,mouseleave:ms,mouseenter:ms},drag:{setScale:!0,x:!0,y:!1,dist:0,uni:null,click:(e,t)=>{t.stopPropagation(),t.stopImmediatePropagation()},_x:!1,_y:!1},focus:{dist:(e,t,n,r,o)=>r-o,prox:-1,bias:0},hover:{skip:[void 0],prox:null,bias:0},left:-10,top:-10,idx:null,dataIdx:null,idxs:null,event:null},hu={show:!0,stroke:"rgba(0,0,0,0.07)",width:2},$s=Ke({},hu,{filter:tu}),bu=Ke({},$s,{size:10}),
gu=Ke({},hu,{show:!1}),Ns='12px system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, "Noto Sans", sans-serif, "Apple Color Emoji", "Segoe UI Emoji", "Segoe UI Symbol", "Noto Color Emoji"',wu="bold "+Ns,_u=1.5,Df={show:!0,scale:"x",stroke:Ms,space:50,gap:5,alignTo:1,size:50,labelGap:0,labelSize:30,labelFont:wu,side:2,grid:$s,ticks:bu,border:gu,font:Ns,lineGap:_u,rotate:0},xh="Value",kh="Time",Ff={show:!0,scale:"x",auto:!1,sorted:1,min:Ce,max:-Ce,idxs:[]};function Sh(e,t,n,r,o){return t.
map(a=>a==null?"":Rs(a))}function Mh(e,t,n,r,o,a,i){let s=[],c=Bn.get(o)||0;n=i?n:Te(Fa(n,o),c);for(let u=n;u<=r;u=Te(u+o,c))s.push(Object.is(u,-0)?0:u);return s}function ys(e,t,n,r,o,a,i){let s=[],c=e.scales[e.axes[t].scale].log,u=c==10?Sn:Xf,p=Lt(u(n));o=Xr(c,p),c==10&&(o=fr[nn(o,fr)]);let m=n,g=o*c;c==10&&(g=fr[nn(g,fr)]);do s.push(m),m=m+o,c==10&&!Bn.has(m)&&(m=Te(m,Bn.get(o))),m>=g&&(o=m,g=o*c,c==10&&(g=fr[nn(g,fr)]));while(m<=r);return s}function Ch(e,t,n,r,o,a,i){let c=e.scales[e.axes[t].
scale].asinh,u=r>c?ys(e,t,wt(c,n),r,o):[c],p=r>=0&&n<=0?[0]:[];return(n<-c?ys(e,t,wt(c,-r),-n,o):[c]).reverse().map(g=>-g).concat(p,u)}var yu=/./,Th=/[12357]/,Oh=/[125]/,Hf=/1/,vs=(e,t,n,r)=>e.map((o,a)=>t==4&&o==0||a%r==0&&n.test(o.toExponential()[o<0?1:0])?o:null);function Ph(e,t,n,r,o){let a=e.axes[n],i=a.scale,s=e.scales[i],c=e.valToPos,u=a._space,p=c(10,i),m=c(9,i)-p>=u?yu:c(7,i)-p>=u?Th:c(5,i)-p>=u?Oh:Hf;if(m==Hf){let g=Ze(c(1,i)-p);if(g<u)return vs(t.slice().reverse(),s.distr,m,Yt(u/g)).reverse()}
return vs(t,s.distr,m,1)}function Rh(e,t,n,r,o){let a=e.axes[n],i=a.scale,s=a._space,c=e.valToPos,u=Ze(c(1,i)-c(2,i));return u<s?vs(t.slice().reverse(),3,yu,Yt(s/u)).reverse():t}function Eh(e,t,n,r){return r==null?Cs:t==null?"":Rs(t)}var If={show:!0,scale:"y",stroke:Ms,space:30,gap:5,alignTo:1,size:50,labelGap:0,labelSize:30,labelFont:wu,side:3,grid:$s,ticks:bu,border:gu,font:Ns,lineGap:_u,rotate:0};function Ah(e,t){let n=3+(e||1)*2;return Te(n*t,3)}function Lh(e,t){let{scale:n,idxs:r}=e.series[0],
o=e._data[0],a=e.valToPos(o[r[0]],n,!0),i=e.valToPos(o[r[1]],n,!0),s=Ze(i-a),c=e.series[t],u=s/(c.points.space*_e);return r[1]-r[0]<=u}var Vf={scale:null,auto:!0,sorted:0,min:Ce,max:-Ce},vu=(e,t,n,r,o)=>o,Bf={show:!0,auto:!0,sorted:0,gaps:vu,alpha:1,facets:[Ke({},Vf,{scale:"x"}),Ke({},Vf,{scale:"y"})]},zf={scale:"y",auto:!0,sorted:0,show:!0,spanGaps:!1,gaps:vu,alpha:1,points:{show:Lh,filter:null},values:null,min:Ce,max:-Ce,idxs:[],path:null,clip:null};function $h(e,t,n,r,o){return n/10}var xu={time:!0,
auto:!0,distr:1,log:10,asinh:1,min:null,max:null,dir:1,ori:0},Nh=Ke({},xu,{time:!1,ori:1}),Wf={};function ku(e,t){let n=Wf[e];return n||(n={key:e,plots:[],sub(r){n.plots.push(r)},unsub(r){n.plots=n.plots.filter(o=>o!=r)},pub(r,o,a,i,s,c,u){for(let p=0;p<n.plots.length;p++)n.plots[p]!=o&&n.plots[p].pub(r,o,a,i,s,c,u)}},e!=null&&(Wf[e]=n)),n}var to=1,xs=2;function mr(e,t,n){let r=e.mode,o=e.series[t],a=r==2?e._data[t]:e._data,i=e.scales,s=e.bbox,c=a[0],u=r==2?a[1]:a[t],p=r==2?i[o.facets[0].scale]:
i[e.series[0].scale],m=r==2?i[o.facets[1].scale]:i[o.scale],g=s.left,b=s.top,v=s.width,x=s.height,T=e.valToPosH,R=e.valToPosV;return p.ori==0?n(o,c,u,p,m,T,R,g,b,v,x,Va,ro,za,Mu,Tu):n(o,c,u,p,m,R,T,b,g,x,v,Ba,oo,Hs,Cu,Ou)}function Ds(e,t){let n=0,r=0,o=me(e.bands,Es);for(let a=0;a<o.length;a++){let i=o[a];i.series[0]==t?n=i.dir:i.series[1]==t&&(i.dir==1?r|=1:r|=2)}return[n,r==1?-1:r==2?1:r==3?2:0]}function Dh(e,t,n,r,o){let a=e.mode,i=e.series[t],s=a==2?i.facets[1].scale:i.scale,c=e.scales[s];return o==
-1?c.min:o==1?c.max:c.distr==3?c.dir==1?c.min:c.max:0}function Mn(e,t,n,r,o,a){return mr(e,t,(i,s,c,u,p,m,g,b,v,x,T)=>{let R=i.pxRound,k=u.dir*(u.ori==0?1:-1),S=u.ori==0?ro:oo,_,L;k==1?(_=n,L=r):(_=r,L=n);let O=R(m(s[_],u,x,b)),P=R(g(c[_],p,T,v)),F=R(m(s[L],u,x,b)),J=R(g(a==1?p.max:p.min,p,T,v)),M=new Path2D(o);return S(M,F,J),S(M,O,J),S(M,O,P),M})}function Ia(e,t,n,r,o,a){let i=null;if(e.length>0){i=new Path2D;let s=t==0?za:Hs,c=n;for(let m=0;m<e.length;m++){let g=e[m];if(g[1]>g[0]){let b=g[0]-
c;b>0&&s(i,c,r,b,r+a),c=g[1]}}let u=n+o-c,p=10;u>0&&s(i,c,r-p/2,u,r+a+p)}return i}function Fh(e,t,n){let r=e[e.length-1];r&&r[0]==t?r[1]=n:e.push([t,n])}function Fs(e,t,n,r,o,a,i){let s=[],c=e.length;for(let u=o==1?n:r;u>=n&&u<=r;u+=o)if(t[u]===null){let m=u,g=u;if(o==1)for(;++u<=r&&t[u]===null;)g=u;else for(;--u>=n&&t[u]===null;)g=u;let b=a(e[m]),v=g==m?b:a(e[g]),x=m-o;b=i<=0&&x>=0&&x<c?a(e[x]):b;let R=g+o;v=i>=0&&R>=0&&R<c?a(e[R]):v,v>=b&&s.push([b,v])}return s}function Gf(e){return e==0?eu:e==
1?qe:t=>cr(t,e)}function Su(e){let t=e==0?Va:Ba,n=e==0?(o,a,i,s,c,u)=>{o.arcTo(a,i,s,c,u)}:(o,a,i,s,c,u)=>{o.arcTo(i,a,c,s,u)},r=e==0?(o,a,i,s,c)=>{o.rect(a,i,s,c)}:(o,a,i,s,c)=>{o.rect(i,a,c,s)};return(o,a,i,s,c,u=0,p=0)=>{u==0&&p==0?r(o,a,i,s,c):(u=rn(u,s/2,c/2),p=rn(p,s/2,c/2),t(o,a+u,i),n(o,a+s,i,a+s,i+c,u),n(o,a+s,i+c,a,i+c,p),n(o,a,i+c,a,i,p),n(o,a,i,a+s,i,u),o.closePath())}}var Va=(e,t,n)=>{e.moveTo(t,n)},Ba=(e,t,n)=>{e.moveTo(n,t)},ro=(e,t,n)=>{e.lineTo(t,n)},oo=(e,t,n)=>{e.lineTo(n,t)},
za=Su(0),Hs=Su(1),Mu=(e,t,n,r,o,a)=>{e.arc(t,n,r,o,a)},Cu=(e,t,n,r,o,a)=>{e.arc(n,t,r,o,a)},Tu=(e,t,n,r,o,a,i)=>{e.bezierCurveTo(t,n,r,o,a,i)},Ou=(e,t,n,r,o,a,i)=>{e.bezierCurveTo(n,t,o,r,i,a)};function Pu(e){return(t,n,r,o,a)=>mr(t,n,(i,s,c,u,p,m,g,b,v,x,T)=>{let{pxRound:R,points:k}=i,S,_;u.ori==0?(S=Va,_=Mu):(S=Ba,_=Cu);let L=Te(k.width*_e,3),O=(k.size-k.width)/2*_e,P=Te(O*2,3),F=new Path2D,J=new Path2D,{left:M,top:E,width:H,height:D}=t.bbox;za(J,M-P,E-P,H+P*2,D+P*2);let W=I=>{if(c[I]!=null){let re=R(
m(s[I],u,x,b)),Y=R(g(c[I],p,T,v));S(F,re+O,Y),_(F,re,Y,O,0,Ea*2)}};if(a)a.forEach(W);else for(let I=r;I<=o;I++)W(I);return{stroke:L>0?F:null,fill:F,clip:J,flags:to|xs}})}function Ru(e){return(t,n,r,o,a,i)=>{r!=o&&(a!=r&&i!=r&&e(t,n,r),a!=o&&i!=o&&e(t,n,o),e(t,n,i))}}var Hh=Ru(ro),Ih=Ru(oo);function Eu(e){let t=me(e?.alignGaps,0);return(n,r,o,a)=>mr(n,r,(i,s,c,u,p,m,g,b,v,x,T)=>{[o,a]=Na(c,o,a);let R=i.pxRound,k=D=>R(m(D,u,x,b)),S=D=>R(g(D,p,T,v)),_,L;u.ori==0?(_=ro,L=Hh):(_=oo,L=Ih);let O=u.dir*
(u.ori==0?1:-1),P={stroke:new Path2D,fill:null,clip:null,band:null,gaps:null,flags:to},F=P.stroke,J=!1;if(a-o>=x*4){let D=j=>n.posToVal(j,u.key,!0),W=null,I=null,re,Y,st,$e=k(s[O==1?o:a]),ue=k(s[o]),ke=k(s[a]),se=D(O==1?ue+1:ke-1);for(let j=O==1?o:a;j>=o&&j<=a;j+=O){let Ye=s[j],Ne=(O==1?Ye<se:Ye>se)?$e:k(Ye),ye=c[j];Ne==$e?ye!=null?(Y=ye,W==null?(_(F,Ne,S(Y)),re=W=I=Y):Y<W?W=Y:Y>I&&(I=Y)):ye===null&&(J=!0):(W!=null&&L(F,$e,S(W),S(I),S(re),S(Y)),ye!=null?(Y=ye,_(F,Ne,S(Y)),W=I=re=Y):(W=I=null,ye===
null&&(J=!0)),$e=Ne,se=D($e+O))}W!=null&&W!=I&&st!=$e&&L(F,$e,S(W),S(I),S(re),S(Y))}else for(let D=O==1?o:a;D>=o&&D<=a;D+=O){let W=c[D];W===null?J=!0:W!=null&&_(F,k(s[D]),S(W))}let[E,H]=Ds(n,r);if(i.fill!=null||E!=0){let D=P.fill=new Path2D(F),W=i.fillTo(n,r,i.min,i.max,E),I=S(W),re=k(s[o]),Y=k(s[a]);O==-1&&([Y,re]=[re,Y]),_(D,Y,I),_(D,re,I)}if(!i.spanGaps){let D=[];J&&D.push(...Fs(s,c,o,a,O,k,t)),P.gaps=D=i.gaps(n,r,o,a,D),P.clip=Ia(D,u.ori,b,v,x,T)}return H!=0&&(P.band=H==2?[Mn(n,r,o,a,F,-1),Mn(
n,r,o,a,F,1)]:Mn(n,r,o,a,F,H)),P})}function Vh(e){let t=me(e.align,1),n=me(e.ascDesc,!1),r=me(e.alignGaps,0),o=me(e.extend,!1);return(a,i,s,c)=>mr(a,i,(u,p,m,g,b,v,x,T,R,k,S)=>{[s,c]=Na(m,s,c);let _=u.pxRound,{left:L,width:O}=a.bbox,P=ue=>_(v(ue,g,k,T)),F=ue=>_(x(ue,b,S,R)),J=g.ori==0?ro:oo,M={stroke:new Path2D,fill:null,clip:null,band:null,gaps:null,flags:to},E=M.stroke,H=g.dir*(g.ori==0?1:-1),D=F(m[H==1?s:c]),W=P(p[H==1?s:c]),I=W,re=W;o&&t==-1&&(re=L,J(E,re,D)),J(E,W,D);for(let ue=H==1?s:c;ue>=
s&&ue<=c;ue+=H){let ke=m[ue];if(ke==null)continue;let se=P(p[ue]),j=F(ke);t==1?J(E,se,D):J(E,I,j),J(E,se,j),D=j,I=se}let Y=I;o&&t==1&&(Y=L+O,J(E,Y,D));let[st,$e]=Ds(a,i);if(u.fill!=null||st!=0){let ue=M.fill=new Path2D(E),ke=u.fillTo(a,i,u.min,u.max,st),se=F(ke);J(ue,Y,se),J(ue,re,se)}if(!u.spanGaps){let ue=[];ue.push(...Fs(p,m,s,c,H,P,r));let ke=u.width*_e/2,se=n||t==1?ke:-ke,j=n||t==-1?-ke:ke;ue.forEach(Ye=>{Ye[0]+=se,Ye[1]+=j}),M.gaps=ue=u.gaps(a,i,s,c,ue),M.clip=Ia(ue,g.ori,T,R,k,S)}return $e!=
0&&(M.band=$e==2?[Mn(a,i,s,c,E,-1),Mn(a,i,s,c,E,1)]:Mn(a,i,s,c,E,$e)),M})}function Uf(e,t,n,r,o,a,i=Ce){if(e.length>1){let s=null;for(let c=0,u=1/0;c<e.length;c++)if(t[c]!==void 0){if(s!=null){let p=Ze(e[c]-e[s]);p<u&&(u=p,i=Ze(n(e[c],r,o,a)-n(e[s],r,o,a)))}s=c}}return i}function Bh(e){e=e||Wo;let t=me(e.size,[.6,Ce,1]),n=e.align||0,r=e.gap||0,o=e.radius;o=o==null?[0,0]:typeof o=="number"?[o,0]:o;let a=ce(o),i=1-t[0],s=me(t[1],Ce),c=me(t[2],1),u=me(e.disp,Wo),p=me(e.each,b=>{}),{fill:m,stroke:g}=u;
return(b,v,x,T)=>mr(b,v,(R,k,S,_,L,O,P,F,J,M,E)=>{let H=R.pxRound,D=n,W=r*_e,I=s*_e,re=c*_e,Y,st;_.ori==0?[Y,st]=a(b,v):[st,Y]=a(b,v);let $e=_.dir*(_.ori==0?1:-1),ue=_.ori==0?za:Hs,ke=_.ori==0?p:(G,Pe,je,Cr,Kn,sn,Yn)=>{p(G,Pe,je,Kn,Cr,Yn,sn)},se=me(b.bands,Es).find(G=>G.series[0]==v),j=se!=null?se.dir:0,Ye=R.fillTo(b,v,R.min,R.max,j),ft=H(P(Ye,L,E,J)),Ne,ye,Zt,Mt=M,He=H(R.width*_e),an=!1,yn=null,Nt=null,On=null,kr=null;m!=null&&(He==0||g!=null)&&(an=!0,yn=m.values(b,v,x,T),Nt=new Map,new Set(yn).
forEach(G=>{G!=null&&Nt.set(G,new Path2D)}),He>0&&(On=g.values(b,v,x,T),kr=new Map,new Set(On).forEach(G=>{G!=null&&kr.set(G,new Path2D)})));let{x0:Sr,size:uo}=u;if(Sr!=null&&uo!=null){D=1,k=Sr.values(b,v,x,T),Sr.unit==2&&(k=k.map(je=>b.posToVal(F+je*M,_.key,!0)));let G=uo.values(b,v,x,T);uo.unit==2?ye=G[0]*M:ye=O(G[0],_,M,F)-O(0,_,M,F),Mt=Uf(k,S,O,_,M,F,Mt),Zt=Mt-ye+W}else Mt=Uf(k,S,O,_,M,F,Mt),Zt=Mt*i+W,ye=Mt-Zt;Zt<1&&(Zt=0),He>=ye/2&&(He=0),Zt<5&&(H=eu);let Xo=Zt>0,Gn=Mt-Zt-(Xo?He:0);ye=H(_s(
Gn,re,I)),Ne=(D==0?ye/2:D==$e?0:ye)-D*$e*((D==0?W/2:0)+(Xo?He/2:0));let ut={stroke:null,fill:null,clip:null,band:null,gaps:null,flags:0},Mr=an?null:new Path2D,vn=null;if(se!=null)vn=b.data[se.series[1]];else{let{y0:G,y1:Pe}=u;G!=null&&Pe!=null&&(S=Pe.values(b,v,x,T),vn=G.values(b,v,x,T))}let Un=Y*ye,ae=st*ye;for(let G=$e==1?x:T;G>=x&&G<=T;G+=$e){let Pe=S[G];if(Pe==null)continue;if(vn!=null){let _t=vn[G]??0;if(Pe-_t==0)continue;ft=P(_t,L,E,J)}let je=_.distr!=2||u!=null?k[G]:G,Cr=O(je,_,M,F),Kn=P(
me(Pe,Ye),L,E,J),sn=H(Cr-Ne),Yn=H(wt(Kn,ft)),Ct=H(rn(Kn,ft)),Dt=Yn-Ct;if(Pe!=null){let _t=Pe<0?ae:Un,Jt=Pe<0?Un:ae;an?(He>0&&On[G]!=null&&ue(kr.get(On[G]),sn,Ct+Lt(He/2),ye,wt(0,Dt-He),_t,Jt),yn[G]!=null&&ue(Nt.get(yn[G]),sn,Ct+Lt(He/2),ye,wt(0,Dt-He),_t,Jt)):ue(Mr,sn,Ct+Lt(He/2),ye,wt(0,Dt-He),_t,Jt),ke(b,v,G,sn-He/2,Ct,ye+He,Dt)}}return He>0?ut.stroke=an?kr:Mr:an||(ut._fill=R.width==0?R._fill:R._stroke??R._fill,ut.width=0),ut.fill=an?Nt:Mr,ut})}function zh(e,t){let n=me(t?.alignGaps,0);return(r,o,a,i)=>mr(
r,o,(s,c,u,p,m,g,b,v,x,T,R)=>{[a,i]=Na(u,a,i);let k=s.pxRound,S=Y=>k(g(Y,p,T,v)),_=Y=>k(b(Y,m,R,x)),L,O,P;p.ori==0?(L=Va,P=ro,O=Tu):(L=Ba,P=oo,O=Ou);let F=p.dir*(p.ori==0?1:-1),J=S(c[F==1?a:i]),M=J,E=[],H=[];for(let Y=F==1?a:i;Y>=a&&Y<=i;Y+=F)if(u[Y]!=null){let $e=c[Y],ue=S($e);E.push(M=ue),H.push(_(u[Y]))}let D={stroke:e(E,H,L,P,O,k),fill:null,clip:null,band:null,gaps:null,flags:to},W=D.stroke,[I,re]=Ds(r,o);if(s.fill!=null||I!=0){let Y=D.fill=new Path2D(W),st=s.fillTo(r,o,s.min,s.max,I),$e=_(st);
P(Y,M,$e),P(Y,J,$e)}if(!s.spanGaps){let Y=[];Y.push(...Fs(c,u,a,i,F,S,n)),D.gaps=Y=s.gaps(r,o,a,i,Y),D.clip=Ia(Y,p.ori,v,x,T,R)}return re!=0&&(D.band=re==2?[Mn(r,o,a,i,W,-1),Mn(r,o,a,i,W,1)]:Mn(r,o,a,i,W,re)),D})}function Wh(e){return zh(Gh,e)}function Gh(e,t,n,r,o,a){let i=e.length;if(i<2)return null;let s=new Path2D;if(n(s,e[0],t[0]),i==2)r(s,e[1],t[1]);else{let c=Array(i),u=Array(i-1),p=Array(i-1),m=Array(i-1);for(let g=0;g<i-1;g++)p[g]=t[g+1]-t[g],m[g]=e[g+1]-e[g],u[g]=p[g]/m[g];c[0]=u[0];for(let g=1;g<
i-1;g++)u[g]===0||u[g-1]===0||u[g-1]>0!=u[g]>0?c[g]=0:(c[g]=3*(m[g-1]+m[g])/((2*m[g]+m[g-1])/u[g-1]+(m[g]+2*m[g-1])/u[g]),isFinite(c[g])||(c[g]=0));c[i-1]=u[i-2];for(let g=0;g<i-1;g++)o(s,e[g]+m[g]/3,t[g]+c[g]*m[g]/3,e[g+1]-m[g]/3,t[g+1]-c[g+1]*m[g]/3,e[g+1],t[g+1])}return s}var ks=new Set;function Kf(){for(let e of ks)e.syncRect(!0)}no&&(dr(S0,Jr,Kf),dr(M0,Jr,Kf,!0),dr(Aa,Jr,()=>{Ge.pxRatio=_e}));var Uh=Eu(),Kh=Pu();function Yf(e,t,n,r){return(r?[e[0],e[1]].concat(e.slice(2)):[e[0]].concat(e.slice(
1))).map((a,i)=>Ss(a,i,t,n))}function Yh(e,t){return e.map((n,r)=>r==0?{}:Ke({},t,n))}function Ss(e,t,n,r){return Ke({},t==0?n:r,e)}function Au(e,t,n){return t==null?Qr:[t,n]}var jh=Au;function qh(e,t,n){return t==null?Qr:La(t,n,Ps,!0)}function Lu(e,t,n,r){return t==null?Qr:Da(t,n,e.scales[r].log,!1)}var Zh=Lu;function $u(e,t,n,r){return t==null?Qr:Os(t,n,e.scales[r].log,!1)}var Jh=$u;function Xh(e,t,n,r,o){let a=wt(Mf(e),Mf(t)),i=t-e,s=nn(o/r*i,n);do{let c=n[s],u=r*c/i;if(u>=o&&a+(c<5?Bn.get(c):
0)<=17)return[c,u]}while(++s<n.length);return[0,0]}function jf(e){let t,n;return e=e.replace(/(\d+)px/,(r,o)=>(t=qe((n=+o)*_e))+"px"),[e,t,n]}function Qh(e){e.show&&[e.font,e.labelFont].forEach(t=>{let n=Te(t[2]*_e,1);t[0]=t[0].replace(/[0-9.]+px/,n+"px"),t[1]=n})}function Ge(e,t,n){let r={mode:me(e.mode,1)},o=r.mode;function a(f,d,h,w){let y=d.valToPct(f);return w+h*(d.dir==-1?1-y:y)}function i(f,d,h,w){let y=d.valToPct(f);return w+h*(d.dir==-1?y:1-y)}function s(f,d,h,w){return d.ori==0?a(f,d,h,
w):i(f,d,h,w)}r.valToPosH=a,r.valToPosV=i;let c=!1;r.status=0;let u=r.root=Kt(i0);if(e.id!=null&&(u.id=e.id),At(u,e.class),e.title){let f=Kt(c0,u);f.textContent=e.title}let p=tn("canvas"),m=r.ctx=p.getContext("2d"),g=Kt(f0,u);dr("click",g,f=>{f.target===v&&(Re!=Fr||De!=Hr)&&it.click(r,f)},!0);let b=r.under=Kt(u0,g);g.appendChild(p);let v=r.over=Kt(d0,g);e=eo(e);let x=+me(e.pxAlign,1),T=Gf(x);(e.plugins||[]).forEach(f=>{f.opts&&(e=f.opts(r,e)||e)});let R=e.ms||.001,k=r.series=o==1?Yf(e.series||[],
Ff,zf,!1):Yh(e.series||[null],Bf),S=r.axes=Yf(e.axes||[],Df,If,!0),_=r.scales={},L=r.bands=e.bands||[];L.forEach(f=>{f.fill=ce(f.fill||null),f.dir=me(f.dir,-1)});let O=o==2?k[1].facets[0].scale:k[0].scale,P={axes:kp,series:wp},F=(e.drawOrder||["axes","series"]).map(f=>P[f]);function J(f){let d=f.distr==3?h=>Sn(h>0?h:f.clamp(r,h,f.min,f.max,f.key)):f.distr==4?h=>us(h,f.asinh):f.distr==100?h=>f.fwd(h):h=>h;return h=>{let w=d(h),{_min:y,_max:C}=f,A=C-y;return(w-y)/A}}function M(f){let d=_[f];if(d==
null){let h=(e.scales||Wo)[f]||Wo;if(h.from!=null){M(h.from);let w=Ke({},_[h.from],h,{key:f});w.valToPct=J(w),_[f]=w}else{d=_[f]=Ke({},f==O?xu:Nh,h),d.key=f;let w=d.time,y=d.range,C=Vn(y);if((f!=O||o==2&&!w)&&(C&&(y[0]==null||y[1]==null)&&(y={min:y[0]==null?xf:{mode:1,hard:y[0],soft:y[0]},max:y[1]==null?xf:{mode:1,hard:y[1],soft:y[1]}},C=!1),!C&&Ha(y))){let A=y;y=($,N,B)=>N==null?Qr:La(N,B,A)}d.range=ce(y||(w?jh:f==O?d.distr==3?Zh:d.distr==4?Jh:Au:d.distr==3?Lu:d.distr==4?$u:qh)),d.auto=ce(C?!1:
d.auto),d.clamp=ce(d.clamp||$h),d._min=d._max=null,d.valToPct=J(d)}}}M("x"),M("y"),o==1&&k.forEach(f=>{M(f.scale)}),S.forEach(f=>{M(f.scale)});for(let f in e.scales)M(f);let E=_[O],H=E.distr,D,W;E.ori==0?(At(u,s0),D=a,W=i):(At(u,l0),D=i,W=a);let I={};for(let f in _){let d=_[f];(d.min!=null||d.max!=null)&&(I[f]={min:d.min,max:d.max},d.min=d.max=null)}let re=e.tzDate||(f=>new Date(qe(f/R))),Y=e.fmtDate||As,st=R==1?sh(re):fh(re),$e=Lf(re,Af(R==1?ih:ch,Y)),ue=Nf(re,$f(dh,Y)),ke=[],se=r.legend=Ke({},
hh,e.legend),j=r.cursor=Ke({},vh,{drag:{y:o==2}},e.cursor),Ye=se.show,ft=j.show,Ne=se.markers;se.idxs=ke,Ne.width=ce(Ne.width),Ne.dash=ce(Ne.dash),Ne.stroke=ce(Ne.stroke),Ne.fill=ce(Ne.fill);let ye,Zt,Mt,He=[],an=[],yn,Nt=!1,On={};if(se.live){let f=k[1]?k[1].values:null;Nt=f!=null,yn=Nt?f(r,1,0):{_:0};for(let d in yn)On[d]=Cs}if(Ye)if(ye=tn("table",w0,u),Mt=tn("tbody",null,ye),se.mount(r,ye),Nt){Zt=tn("thead",null,ye,Mt);let f=tn("tr",null,Zt);tn("th",null,f);for(var kr in yn)tn("th",cf,f).textContent=
kr}else At(ye,y0),se.live&&At(ye,_0);let Sr={show:!0},uo={show:!1};function Xo(f,d){if(d==0&&(Nt||!se.live||o==2))return Qr;let h=[],w=tn("tr",v0,Mt,Mt.childNodes[d]);At(w,f.class),f.show||At(w,ur);let y=tn("th",null,w);if(Ne.show){let $=Kt(x0,y);if(d>0){let N=Ne.width(r,d);N&&($.style.border=N+"px "+Ne.dash(r,d)+" "+Ne.stroke(r,d)),$.style.background=Ne.fill(r,d)}}let C=Kt(cf,y);f.label instanceof HTMLElement?C.appendChild(f.label):C.textContent=f.label,d>0&&(Ne.show||(C.style.color=f.width>0?Ne.
stroke(r,d):Ne.fill(r,d)),ut("click",y,$=>{if(j._lock)return;qn($);let N=k.indexOf(f);if(($.ctrlKey||$.metaKey)!=se.isolate){let B=k.some((z,U)=>U>0&&U!=N&&z.show);k.forEach((z,U)=>{U>0&&cn(U,B?U==N?Sr:uo:Sr,!0,Ue.setSeries)})}else cn(N,{show:!f.show},!0,Ue.setSeries)},!1),Or&&ut(pf,y,$=>{j._lock||(qn($),cn(k.indexOf(f),Vr,!0,Ue.setSeries))},!1));for(var A in yn){let $=tn("td",k0,w);$.textContent="--",h.push($)}return[w,h]}let Gn=new Map;function ut(f,d,h,w=!0){let y=Gn.get(d)||{},C=j.bind[f](r,
d,h,w);C&&(dr(f,d,y[f]=C),Gn.set(d,y))}function Mr(f,d,h){let w=Gn.get(d)||{};for(let y in w)(f==null||y==f)&&(ws(y,d,w[y]),delete w[y]);f==null&&Gn.delete(d)}let vn=0,Un=0,ae=0,G=0,Pe=0,je=0,Cr=Pe,Kn=je,sn=ae,Yn=G,Ct=0,Dt=0,_t=0,Jt=0;r.bbox={};let ii=!1,Qo=!1,Tr=!1,jn=!1,ea=!1,Ft=!1;function si(f,d,h){(h||f!=r.width||d!=r.height)&&ll(f,d),Lr(!1),Tr=!0,Qo=!0,$r()}function ll(f,d){r.width=vn=ae=f,r.height=Un=G=d,Pe=je=0,up(),dp();let h=r.bbox;Ct=h.left=cr(Pe*_e,.5),Dt=h.top=cr(je*_e,.5),_t=h.width=
cr(ae*_e,.5),Jt=h.height=cr(G*_e,.5)}let lp=3;function cp(){let f=!1,d=0;for(;!f;){d++;let h=vp(d),w=xp(d);f=d==lp||h&&w,f||(ll(r.width,r.height),Qo=!0)}}function fp({width:f,height:d}){si(f,d)}r.setSize=fp;function up(){let f=!1,d=!1,h=!1,w=!1;S.forEach((y,C)=>{if(y.show&&y._show){let{side:A,_size:$}=y,N=A%2,B=y.label!=null?y.labelSize:0,z=$+B;z>0&&(N?(ae-=z,A==3?(Pe+=z,w=!0):h=!0):(G-=z,A==0?(je+=z,f=!0):d=!0))}}),Zn[0]=f,Zn[1]=h,Zn[2]=d,Zn[3]=w,ae-=Pn[1]+Pn[3],Pe+=Pn[3],G-=Pn[2]+Pn[0],je+=Pn[0]}
function dp(){let f=Pe+ae,d=je+G,h=Pe,w=je;function y(C,A){switch(C){case 1:return f+=A,f-A;case 2:return d+=A,d-A;case 3:return h-=A,h+A;case 0:return w-=A,w+A}}S.forEach((C,A)=>{if(C.show&&C._show){let $=C.side;C._pos=y($,C._size),C.label!=null&&(C._lpos=y($,C.labelSize))}})}if(j.dataIdx==null){let f=j.hover,d=f.skip=new Set(f.skip??[]);d.add(void 0);let h=f.prox=ce(f.prox),w=f.bias??=0;j.dataIdx=(y,C,A,$)=>{if(C==0)return A;let N=A,B=h(y,C,A,$)??Ce,z=B>=0&&B<Ce,U=E.ori==0?ae:G,ne=j.left,he=t[0],
de=t[C];if(d.has(de[A])){N=null;let le=null,Q=null,q;if(w==0||w==-1)for(q=A;le==null&&q-- >0;)d.has(de[q])||(le=q);if(w==0||w==1)for(q=A;Q==null&&q++<de.length;)d.has(de[q])||(Q=q);if(le!=null||Q!=null)if(z){let Ae=le==null?-1/0:D(he[le],E,U,0),Be=Q==null?1/0:D(he[Q],E,U,0),nt=ne-Ae,Se=Be-ne;nt<=Se?nt<=B&&(N=le):Se<=B&&(N=Q)}else N=Q==null?le:le==null?Q:A-le<=Q-A?le:Q}else z&&Ze(ne-D(he[A],E,U,0))>B&&(N=null);return N}}let qn=f=>{j.event=f};j.idxs=ke,j._lock=!1;let lt=j.points;lt.show=ce(lt.show),
lt.size=ce(lt.size),lt.stroke=ce(lt.stroke),lt.width=ce(lt.width),lt.fill=ce(lt.fill);let ln=r.focus=Ke({},e.focus||{alpha:.3},j.focus),Or=ln.prox>=0,Pr=Or&&lt.one,Ht=[],Rr=[],Er=[];function cl(f,d){let h=lt.show(r,d);if(h instanceof HTMLElement)return At(h,g0),At(h,f.class),gn(h,-10,-10,ae,G),v.insertBefore(h,Ht[d]),h}function fl(f,d){if(o==1||d>0){let h=o==1&&_[f.scale].time,w=f.value;f.value=h?Of(w)?Nf(re,$f(w,Y)):w||ue:w||Eh,f.label=f.label||(h?kh:xh)}if(Pr||d>0){f.width=f.width==null?1:f.width,
f.paths=f.paths||Uh||N0,f.fillTo=ce(f.fillTo||Dh),f.pxAlign=+me(f.pxAlign,x),f.pxRound=Gf(f.pxAlign),f.stroke=ce(f.stroke||null),f.fill=ce(f.fill||null),f._stroke=f._fill=f._paths=f._focus=null;let h=Ah(wt(1,f.width),1),w=f.points=Ke({},{size:h,width:wt(1,h*.2),stroke:f.stroke,space:h*2,paths:Kh,_stroke:null,_fill:null},f.points);w.show=ce(w.show),w.filter=ce(w.filter),w.fill=ce(w.fill),w.stroke=ce(w.stroke),w.paths=ce(w.paths),w.pxAlign=f.pxAlign}if(Ye){let h=Xo(f,d);He.splice(d,0,h[0]),an.splice(
d,0,h[1]),se.values.push(null)}if(ft){ke.splice(d,0,null);let h=null;Pr?d==0&&(h=cl(f,d)):d>0&&(h=cl(f,d)),Ht.splice(d,0,h),Rr.splice(d,0,0),Er.splice(d,0,0)}tt("addSeries",d)}function pp(f,d){d=d??k.length,f=o==1?Ss(f,d,Ff,zf):Ss(f,d,{},Bf),k.splice(d,0,f),fl(k[d],d)}r.addSeries=pp;function mp(f){if(k.splice(f,1),Ye){se.values.splice(f,1),an.splice(f,1);let d=He.splice(f,1)[0];Mr(null,d.firstChild),d.remove()}ft&&(ke.splice(f,1),Ht.splice(f,1)[0].remove(),Rr.splice(f,1),Er.splice(f,1)),tt("delS\
eries",f)}r.delSeries=mp;let Zn=[!1,!1,!1,!1];function hp(f,d){if(f._show=f.show,f.show){let h=f.side%2,w=_[f.scale];w==null&&(f.scale=h?k[1].scale:O,w=_[f.scale]);let y=w.time;f.size=ce(f.size),f.space=ce(f.space),f.rotate=ce(f.rotate),Vn(f.incrs)&&f.incrs.forEach(A=>{!Bn.has(A)&&Bn.set(A,ru(A))}),f.incrs=ce(f.incrs||(w.distr==2?rh:y?R==1?ah:lh:fr)),f.splits=ce(f.splits||(y&&w.distr==1?st:w.distr==3?ys:w.distr==4?Ch:Mh)),f.stroke=ce(f.stroke),f.grid.stroke=ce(f.grid.stroke),f.ticks.stroke=ce(f.
ticks.stroke),f.border.stroke=ce(f.border.stroke);let C=f.values;f.values=Vn(C)&&!Vn(C[0])?ce(C):y?Vn(C)?Lf(re,Af(C,Y)):Of(C)?uh(re,C):C||$e:C||Sh,f.filter=ce(f.filter||(w.distr>=3&&w.log==10?Ph:w.distr==3&&w.log==2?Rh:tu)),f.font=jf(f.font),f.labelFont=jf(f.labelFont),f._size=f.size(r,null,d,0),f._space=f._rotate=f._incrs=f._found=f._splits=f._values=null,f._size>0&&(Zn[d]=!0,f._el=Kt(p0,g))}}function po(f,d,h,w){let[y,C,A,$]=h,N=d%2,B=0;return N==0&&($||C)&&(B=d==0&&!y||d==2&&!A?qe(Df.size/3):
0),N==1&&(y||A)&&(B=d==1&&!C||d==3&&!$?qe(If.size/2):0),B}let ul=r.padding=(e.padding||[po,po,po,po]).map(f=>ce(me(f,po))),Pn=r._padding=ul.map((f,d)=>f(r,d,Zn,0)),at,Je=null,Xe=null,ta=o==1?k[0].idxs:null,Xt=null,mo=!1;function dl(f,d){if(t=f??[],r.data=r._data=t,o==2){at=0;for(let h=1;h<k.length;h++)at+=t[h][0].length}else{t.length==0&&(r.data=r._data=t=[[]]),Xt=t[0],at=Xt.length;let h=t;if(H==2){h=t.slice();let w=h[0]=Array(at);for(let y=0;y<at;y++)w[y]=y}r._data=t=h}if(Lr(!0),tt("setData"),H==
2&&(Tr=!0),d!==!1){let h=E;h.auto(r,mo)?li():En(O,h.min,h.max),jn=jn||j.left>=0,Ft=!0,$r()}}r.setData=dl;function li(){mo=!0;let f,d;o==1&&(at>0?(Je=ta[0]=0,Xe=ta[1]=at-1,f=t[0][Je],d=t[0][Xe],H==2?(f=Je,d=Xe):f==d&&(H==3?[f,d]=Da(f,f,E.log,!1):H==4?[f,d]=Os(f,f,E.log,!1):E.time?d=f+qe(86400/R):[f,d]=La(f,d,Ps,!0))):(Je=ta[0]=f=null,Xe=ta[1]=d=null)),En(O,f,d)}let na,Ar,ci,fi,ui,di,pi,mi,hi,yt;function pl(f,d,h,w,y,C){f??=uf,h??=Es,w??="butt",y??=uf,C??="round",f!=na&&(m.strokeStyle=na=f),y!=Ar&&
(m.fillStyle=Ar=y),d!=ci&&(m.lineWidth=ci=d),C!=ui&&(m.lineJoin=ui=C),w!=di&&(m.lineCap=di=w),h!=fi&&m.setLineDash(fi=h)}function ml(f,d,h,w){d!=Ar&&(m.fillStyle=Ar=d),f!=pi&&(m.font=pi=f),h!=mi&&(m.textAlign=mi=h),w!=hi&&(m.textBaseline=hi=w)}function bi(f,d,h,w,y=0){if(w.length>0&&f.auto(r,mo)&&(d==null||d.min==null)){let C=me(Je,0),A=me(Xe,w.length-1),$=h.min==null?P0(w,C,A,y,f.distr==3):[h.min,h.max];f.min=rn(f.min,h.min=$[0]),f.max=wt(f.max,h.max=$[1])}}let hl={min:null,max:null};function bp(){
for(let w in _){let y=_[w];I[w]==null&&(y.min==null||I[O]!=null&&y.auto(r,mo))&&(I[w]=hl)}for(let w in _){let y=_[w];I[w]==null&&y.from!=null&&I[y.from]!=null&&(I[w]=hl)}I[O]!=null&&Lr(!0);let f={};for(let w in I){let y=I[w];if(y!=null){let C=f[w]=eo(_[w],H0);if(y.min!=null)Ke(C,y);else if(w!=O||o==2)if(at==0&&C.from==null){let A=C.range(r,null,null,w);C.min=A[0],C.max=A[1]}else C.min=Ce,C.max=-Ce}}if(at>0){k.forEach((w,y)=>{if(o==1){let C=w.scale,A=I[C];if(A==null)return;let $=f[C];if(y==0){let N=$.
range(r,$.min,$.max,C);$.min=N[0],$.max=N[1],Je=nn($.min,t[0]),Xe=nn($.max,t[0]),Xe-Je>1&&(t[0][Je]<$.min&&Je++,t[0][Xe]>$.max&&Xe--),w.min=Xt[Je],w.max=Xt[Xe]}else w.show&&w.auto&&bi($,A,w,t[y],w.sorted);w.idxs[0]=Je,w.idxs[1]=Xe}else if(y>0&&w.show&&w.auto){let[C,A]=w.facets,$=C.scale,N=A.scale,[B,z]=t[y],U=f[$],ne=f[N];U!=null&&bi(U,I[$],C,B,C.sorted),ne!=null&&bi(ne,I[N],A,z,A.sorted),w.min=A.min,w.max=A.max}});for(let w in f){let y=f[w],C=I[w];if(y.from==null&&(C==null||C.min==null)){let A=y.
range(r,y.min==Ce?null:y.min,y.max==-Ce?null:y.max,w);y.min=A[0],y.max=A[1]}}}for(let w in f){let y=f[w];if(y.from!=null){let C=f[y.from];if(C.min==null)y.min=y.max=null;else{let A=y.range(r,C.min,C.max,w);y.min=A[0],y.max=A[1]}}}let d={},h=!1;for(let w in f){let y=f[w],C=_[w];if(C.min!=y.min||C.max!=y.max){C.min=y.min,C.max=y.max;let A=C.distr;C._min=A==3?Sn(C.min):A==4?us(C.min,C.asinh):A==100?C.fwd(C.min):C.min,C._max=A==3?Sn(C.max):A==4?us(C.max,C.asinh):A==100?C.fwd(C.max):C.max,d[w]=h=!0}}
if(h){k.forEach((w,y)=>{o==2?y>0&&d.y&&(w._paths=null):d[w.scale]&&(w._paths=null)});for(let w in d)Tr=!0,tt("setScale",w);ft&&j.left>=0&&(jn=Ft=!0)}for(let w in I)I[w]=null}function gp(f){let d=_s(Je-1,0,at-1),h=_s(Xe+1,0,at-1);for(;f[d]==null&&d>0;)d--;for(;f[h]==null&&h<at-1;)h++;return[d,h]}function wp(){if(at>0){let f=k.some(d=>d._focus)&&yt!=ln.alpha;f&&(m.globalAlpha=yt=ln.alpha),k.forEach((d,h)=>{if(h>0&&d.show&&(bl(h,!1),bl(h,!0),d._paths==null)){let w=yt;yt!=d.alpha&&(m.globalAlpha=yt=
d.alpha);let y=o==2?[0,t[h][0].length-1]:gp(t[h]);d._paths=d.paths(r,h,y[0],y[1]),yt!=w&&(m.globalAlpha=yt=w)}}),k.forEach((d,h)=>{if(h>0&&d.show){let w=yt;yt!=d.alpha&&(m.globalAlpha=yt=d.alpha),d._paths!=null&&gl(h,!1);{let y=d._paths!=null?d._paths.gaps:null,C=d.points.show(r,h,Je,Xe,y),A=d.points.filter(r,h,C,y);(C||A)&&(d.points._paths=d.points.paths(r,h,Je,Xe,A),gl(h,!0))}yt!=w&&(m.globalAlpha=yt=w),tt("drawSeries",h)}}),f&&(m.globalAlpha=yt=1)}}function bl(f,d){let h=d?k[f].points:k[f];h.
_stroke=h.stroke(r,f),h._fill=h.fill(r,f)}function gl(f,d){let h=d?k[f].points:k[f],{stroke:w,fill:y,clip:C,flags:A,_stroke:$=h._stroke,_fill:N=h._fill,_width:B=h.width}=h._paths;B=Te(B*_e,3);let z=null,U=B%2/2;d&&N==null&&(N=B>0?"#fff":$);let ne=h.pxAlign==1&&U>0;if(ne&&m.translate(U,U),!d){let he=Ct-B/2,de=Dt-B/2,le=_t+B,Q=Jt+B;z=new Path2D,z.rect(he,de,le,Q)}d?gi($,B,h.dash,h.cap,N,w,y,A,C):_p(f,$,B,h.dash,h.cap,N,w,y,A,z,C),ne&&m.translate(-U,-U)}function _p(f,d,h,w,y,C,A,$,N,B,z){let U=!1;N!=
0&&L.forEach((ne,he)=>{if(ne.series[0]==f){let de=k[ne.series[1]],le=t[ne.series[1]],Q=(de._paths||Wo).band;Vn(Q)&&(Q=ne.dir==1?Q[0]:Q[1]);let q,Ae=null;de.show&&Q&&E0(le,Je,Xe)?(Ae=ne.fill(r,he)||C,q=de._paths.clip):Q=null,gi(d,h,w,y,Ae,A,$,N,B,z,q,Q),U=!0}}),U||gi(d,h,w,y,C,A,$,N,B,z)}let wl=to|xs;function gi(f,d,h,w,y,C,A,$,N,B,z,U){pl(f,d,h,w,y),(N||B||U)&&(m.save(),N&&m.clip(N),B&&m.clip(B)),U?($&wl)==wl?(m.clip(U),z&&m.clip(z),oa(y,A),ra(f,C,d)):$&xs?(oa(y,A),m.clip(U),ra(f,C,d)):$&to&&(m.
save(),m.clip(U),z&&m.clip(z),oa(y,A),m.restore(),ra(f,C,d)):(oa(y,A),ra(f,C,d)),(N||B||U)&&m.restore()}function ra(f,d,h){h>0&&(d instanceof Map?d.forEach((w,y)=>{m.strokeStyle=na=y,m.stroke(w)}):d!=null&&f&&m.stroke(d))}function oa(f,d){d instanceof Map?d.forEach((h,w)=>{m.fillStyle=Ar=w,m.fill(h)}):d!=null&&f&&m.fill(d)}function yp(f,d,h,w){let y=S[f],C;if(w<=0)C=[0,0];else{let A=y._space=y.space(r,f,d,h,w),$=y._incrs=y.incrs(r,f,d,h,w,A);C=Xh(d,h,$,w,A)}return y._found=C}function wi(f,d,h,w,y,C,A,$,N,B){
let z=A%2/2;x==1&&m.translate(z,z),pl($,A,N,B,$),m.beginPath();let U,ne,he,de,le=y+(w==0||w==3?-C:C);h==0?(ne=y,de=le):(U=y,he=le);for(let Q=0;Q<f.length;Q++)d[Q]!=null&&(h==0?U=he=f[Q]:ne=de=f[Q],m.moveTo(U,ne),m.lineTo(he,de));m.stroke(),x==1&&m.translate(-z,-z)}function vp(f){let d=!0;return S.forEach((h,w)=>{if(!h.show)return;let y=_[h.scale];if(y.min==null){h._show&&(d=!1,h._show=!1,Lr(!1));return}else h._show||(d=!1,h._show=!0,Lr(!1));let C=h.side,A=C%2,{min:$,max:N}=y,[B,z]=yp(w,$,N,A==0?
ae:G);if(z==0)return;let U=y.distr==2,ne=h._splits=h.splits(r,w,$,N,B,z,U),he=y.distr==2?ne.map(q=>Xt[q]):ne,de=y.distr==2?Xt[ne[1]]-Xt[ne[0]]:B,le=h._values=h.values(r,h.filter(r,he,w,z,de),w,z,de);h._rotate=C==2?h.rotate(r,le,w,z):0;let Q=h._size;h._size=Yt(h.size(r,le,w,f)),Q!=null&&h._size!=Q&&(d=!1)}),d}function xp(f){let d=!0;return ul.forEach((h,w)=>{let y=h(r,w,Zn,f);y!=Pn[w]&&(d=!1),Pn[w]=y}),d}function kp(){for(let f=0;f<S.length;f++){let d=S[f];if(!d.show||!d._show)continue;let h=d.side,
w=h%2,y,C,A=d.stroke(r,f),$=h==0||h==3?-1:1,[N,B]=d._found;if(d.label!=null){let pt=d.labelGap*$,Pt=qe((d._lpos+pt)*_e);ml(d.labelFont[0],A,"center",h==2?"top":ff),m.save(),w==1?(y=C=0,m.translate(Pt,qe(Dt+Jt/2)),m.rotate((h==3?-Ea:Ea)/2)):(y=qe(Ct+_t/2),C=Pt);let Qn=Qf(d.label)?d.label(r,f,N,B):d.label;m.fillText(Qn,y,C),m.restore()}if(B==0)continue;let z=_[d.scale],U=w==0?_t:Jt,ne=w==0?Ct:Dt,he=d._splits,de=z.distr==2?he.map(pt=>Xt[pt]):he,le=z.distr==2?Xt[he[1]]-Xt[he[0]]:N,Q=d.ticks,q=d.border,
Ae=Q.show?Q.size:0,Be=qe(Ae*_e),nt=qe((d.alignTo==2?d._size-Ae-d.gap:d.gap)*_e),Se=d._rotate*-Ea/180,ze=T(d._pos*_e),Tt=(Be+nt)*$,dt=ze+Tt;C=w==0?dt:0,y=w==1?dt:0;let It=d.font[0],Qt=d.align==1?qr:d.align==2?ls:Se>0?qr:Se<0?ls:w==0?"center":h==3?ls:qr,un=Se||w==1?"middle":h==2?"top":ff;ml(It,A,Qt,un);let Ot=d.font[1]*d.lineGap,Vt=he.map(pt=>T(s(pt,z,U,ne))),en=d._values;for(let pt=0;pt<en.length;pt++){let Pt=en[pt];if(Pt!=null){w==0?y=Vt[pt]:C=Vt[pt],Pt=""+Pt;let Qn=Pt.indexOf(`
`)==-1?[Pt]:Pt.split(/\n/gm);for(let mt=0;mt<Qn.length;mt++){let Fl=Qn[mt];Se?(m.save(),m.translate(y,C+mt*Ot),m.rotate(Se),m.fillText(Fl,0,0),m.restore()):m.fillText(Fl,y,C+mt*Ot)}}}Q.show&&wi(Vt,Q.filter(r,de,f,B,le),w,h,ze,Be,Te(Q.width*_e,3),Q.stroke(r,f),Q.dash,Q.cap);let dn=d.grid;dn.show&&wi(Vt,dn.filter(r,de,f,B,le),w,w==0?2:1,w==0?Dt:Ct,w==0?Jt:_t,Te(dn.width*_e,3),dn.stroke(r,f),dn.dash,dn.cap),q.show&&wi([ze],[1],w==0?1:0,w==0?1:2,w==1?Dt:Ct,w==1?Jt:_t,Te(q.width*_e,3),q.stroke(r,f),q.
dash,q.cap)}tt("drawAxes")}function Lr(f){k.forEach((d,h)=>{h>0&&(d._paths=null,f&&(o==1?(d.min=null,d.max=null):d.facets.forEach(w=>{w.min=null,w.max=null})))})}let aa=!1,_i=!1,ho=[];function Sp(){_i=!1;for(let f=0;f<ho.length;f++)tt(...ho[f]);ho.length=0}function $r(){aa||(U0(_l),aa=!0)}function Mp(f,d=!1){aa=!0,_i=d,f(r),_l(),d&&ho.length>0&&queueMicrotask(Sp)}r.batch=Mp;function _l(){if(ii&&(bp(),ii=!1),Tr&&(cp(),Tr=!1),Qo){if(Le(b,qr,Pe),Le(b,"top",je),Le(b,Io,ae),Le(b,Vo,G),Le(v,qr,Pe),Le(
v,"top",je),Le(v,Io,ae),Le(v,Vo,G),Le(g,Io,vn),Le(g,Vo,Un),p.width=qe(vn*_e),p.height=qe(Un*_e),S.forEach(({_el:f,_show:d,_size:h,_pos:w,side:y})=>{if(f!=null)if(d){let C=y===3||y===0?h:0,A=y%2==1;Le(f,A?"left":"top",w-C),Le(f,A?"width":"height",h),Le(f,A?"top":"left",A?je:Pe),Le(f,A?"height":"width",A?G:ae),gs(f,ur)}else At(f,ur)}),na=Ar=ci=ui=di=pi=mi=hi=fi=null,yt=1,wo(!0),Pe!=Cr||je!=Kn||ae!=sn||G!=Yn){Lr(!1);let f=ae/sn,d=G/Yn;if(ft&&!jn&&j.left>=0){j.left*=f,j.top*=d,Nr&&gn(Nr,qe(j.left),0,
ae,G),Dr&&gn(Dr,0,qe(j.top),ae,G);for(let h=0;h<Ht.length;h++){let w=Ht[h];w!=null&&(Rr[h]*=f,Er[h]*=d,gn(w,Yt(Rr[h]),Yt(Er[h]),ae,G))}}if(Ee.show&&!ea&&Ee.left>=0&&Ee.width>0){Ee.left*=f,Ee.width*=f,Ee.top*=d,Ee.height*=d;for(let h in Mi)Le(Ir,h,Ee[h])}Cr=Pe,Kn=je,sn=ae,Yn=G}tt("setSize"),Qo=!1}vn>0&&Un>0&&(m.clearRect(0,0,p.width,p.height),tt("drawClear"),F.forEach(f=>f()),tt("draw")),Ee.show&&ea&&(ia(Ee),ea=!1),ft&&jn&&(Xn(null,!0,!1),jn=!1),se.show&&se.live&&Ft&&(ki(),Ft=!1),c||(c=!0,r.status=
1,tt("ready")),mo=!1,aa=!1}r.redraw=(f,d)=>{Tr=d||!1,f!==!1?En(O,E.min,E.max):$r()};function yi(f,d){let h=_[f];if(h.from==null){if(at==0){let w=h.range(r,d.min,d.max,f);d.min=w[0],d.max=w[1]}if(d.min>d.max){let w=d.min;d.min=d.max,d.max=w}if(at>1&&d.min!=null&&d.max!=null&&d.max-d.min<1e-16)return;f==O&&h.distr==2&&at>0&&(d.min=nn(d.min,t[0]),d.max=nn(d.max,t[0]),d.min==d.max&&d.max++),I[f]=d,ii=!0,$r()}}r.setScale=yi;let vi,xi,Nr,Dr,yl,vl,Fr,Hr,xl,kl,Re,De,Rn=!1,it=j.drag,Qe=it.x,et=it.y;ft&&(j.
x&&(vi=Kt(h0,v)),j.y&&(xi=Kt(b0,v)),E.ori==0?(Nr=vi,Dr=xi):(Nr=xi,Dr=vi),Re=j.left,De=j.top);let Ee=r.select=Ke({show:!0,over:!0,left:0,width:0,top:0,height:0},e.select),Ir=Ee.show?Kt(m0,Ee.over?v:b):null;function ia(f,d){if(Ee.show){for(let h in f)Ee[h]=f[h],h in Mi&&Le(Ir,h,f[h]);d!==!1&&tt("setSelect")}}r.setSelect=ia;function Cp(f){if(k[f].show)Ye&&gs(He[f],ur);else if(Ye&&At(He[f],ur),ft){let h=Pr?Ht[0]:Ht[f];h!=null&&gn(h,-10,-10,ae,G)}}function En(f,d,h){yi(f,{min:d,max:h})}function cn(f,d,h,w){
d.focus!=null&&Ep(f),d.show!=null&&k.forEach((y,C)=>{C>0&&(f==C||f==null)&&(y.show=d.show,Cp(C),o==2?(En(y.facets[0].scale,null,null),En(y.facets[1].scale,null,null)):En(y.scale,null,null),$r())}),h!==!1&&tt("setSeries",f,d),w&&_o("setSeries",r,f,d)}r.setSeries=cn;function Tp(f,d){Ke(L[f],d)}function Op(f,d){f.fill=ce(f.fill||null),f.dir=me(f.dir,-1),d=d??L.length,L.splice(d,0,f)}function Pp(f){f==null?L.length=0:L.splice(f,1)}r.addBand=Op,r.setBand=Tp,r.delBand=Pp;function Rp(f,d){k[f].alpha=d,
ft&&Ht[f]!=null&&(Ht[f].style.opacity=d),Ye&&He[f]&&(He[f].style.opacity=d)}let xn,An,Jn,Vr={focus:!0};function Ep(f){if(f!=Jn){let d=f==null,h=ln.alpha!=1;k.forEach((w,y)=>{if(o==1||y>0){let C=d||y==0||y==f;w._focus=d?null:C,h&&Rp(y,C?1:ln.alpha)}}),Jn=f,h&&$r()}}Ye&&Or&&ut(mf,ye,f=>{j._lock||(qn(f),Jn!=null&&cn(null,Vr,!0,Ue.setSeries))});function fn(f,d,h){let w=_[d];h&&(f=f/_e-(w.ori==1?je:Pe));let y=ae;w.ori==1&&(y=G,f=y-f),w.dir==-1&&(f=y-f);let C=w._min,A=w._max,$=f/y,N=C+(A-C)*$,B=w.distr;
return B==3?Xr(10,N):B==4?L0(N,w.asinh):B==100?w.bwd(N):N}function Ap(f,d){let h=fn(f,O,d);return nn(h,t[0],Je,Xe)}r.valToIdx=f=>nn(f,t[0]),r.posToIdx=Ap,r.posToVal=fn,r.valToPos=(f,d,h)=>_[d].ori==0?a(f,_[d],h?_t:ae,h?Ct:0):i(f,_[d],h?Jt:G,h?Dt:0),r.setCursor=(f,d,h)=>{Re=f.left,De=f.top,Xn(null,d,h)};function Sl(f,d){Le(Ir,qr,Ee.left=f),Le(Ir,Io,Ee.width=d)}function Ml(f,d){Le(Ir,"top",Ee.top=f),Le(Ir,Vo,Ee.height=d)}let bo=E.ori==0?Sl:Ml,go=E.ori==1?Sl:Ml;function Lp(){if(Ye&&se.live)for(let f=o==
2?1:0;f<k.length;f++){if(f==0&&Nt)continue;let d=se.values[f],h=0;for(let w in d)an[f][h++].firstChild.nodeValue=d[w]}}function ki(f,d){if(f!=null&&(f.idxs?f.idxs.forEach((h,w)=>{ke[w]=h}):F0(f.idx)||ke.fill(f.idx),se.idx=ke[0]),Ye&&se.live){for(let h=0;h<k.length;h++)(h>0||o==1&&!Nt)&&$p(h,ke[h]);Lp()}Ft=!1,d!==!1&&tt("setLegend")}r.setLegend=ki;function $p(f,d){let h=k[f],w=f==0&&H==2?Xt:t[f],y;Nt?y=h.values(r,f,d)??On:(y=h.value(r,d==null?null:w[d],f,d),y=y==null?On:{_:y}),se.values[f]=y}function Xn(f,d,h){
xl=Re,kl=De,[Re,De]=j.move(r,Re,De),j.left=Re,j.top=De,ft&&(Nr&&gn(Nr,qe(Re),0,ae,G),Dr&&gn(Dr,0,qe(De),ae,G));let w,y=Je>Xe;xn=Ce,An=null;let C=E.ori==0?ae:G,A=E.ori==1?ae:G;if(Re<0||at==0||y){w=j.idx=null;for(let $=0;$<k.length;$++){let N=Ht[$];N!=null&&gn(N,-10,-10,ae,G)}Or&&cn(null,Vr,!0,f==null&&Ue.setSeries),se.live&&(ke.fill(w),Ft=!0)}else{let $,N,B;o==1&&($=E.ori==0?Re:De,N=fn($,O),w=j.idx=nn(N,t[0],Je,Xe),B=D(t[0][w],E,C,0));let z=-10,U=-10,ne=0,he=0,de=!0,le="",Q="";for(let q=o==2?1:0;q<
k.length;q++){let Ae=k[q],Be=ke[q],nt=Be==null?null:o==1?t[q][Be]:t[q][1][Be],Se=j.dataIdx(r,q,w,N),ze=Se==null?null:o==1?t[q][Se]:t[q][1][Se];if(Ft=Ft||ze!=nt||Se!=Be,ke[q]=Se,q>0&&Ae.show){let Tt=Se==null?-10:Se==w?B:D(o==1?t[0][Se]:t[q][0][Se],E,C,0),dt=ze==null?-10:W(ze,o==1?_[Ae.scale]:_[Ae.facets[1].scale],A,0);if(Or&&ze!=null){let It=E.ori==1?Re:De,Qt=Ze(ln.dist(r,q,Se,dt,It));if(Qt<xn){let un=ln.bias;if(un!=0){let Ot=fn(It,Ae.scale),Vt=ze>=0?1:-1,en=Ot>=0?1:-1;en==Vt&&(en==1?un==1?ze>=Ot:
ze<=Ot:un==1?ze<=Ot:ze>=Ot)&&(xn=Qt,An=q)}else xn=Qt,An=q}}if(Ft||Pr){let It,Qt;E.ori==0?(It=Tt,Qt=dt):(It=dt,Qt=Tt);let un,Ot,Vt,en,dn,pt,Pt=!0,Qn=lt.bbox;if(Qn!=null){Pt=!1;let mt=Qn(r,q);Vt=mt.left,en=mt.top,un=mt.width,Ot=mt.height}else Vt=It,en=Qt,un=Ot=lt.size(r,q);if(pt=lt.fill(r,q),dn=lt.stroke(r,q),Pr)q==An&&xn<=ln.prox&&(z=Vt,U=en,ne=un,he=Ot,de=Pt,le=pt,Q=dn);else{let mt=Ht[q];mt!=null&&(Rr[q]=Vt,Er[q]=en,vf(mt,un,Ot,Pt),_f(mt,pt,dn),gn(mt,Yt(Vt),Yt(en),ae,G))}}}}if(Pr){let q=ln.prox,
Ae=Jn==null?xn<=q:xn>q||An!=Jn;if(Ft||Ae){let Be=Ht[0];Be!=null&&(Rr[0]=z,Er[0]=U,vf(Be,ne,he,de),_f(Be,le,Q),gn(Be,Yt(z),Yt(U),ae,G))}}}if(Ee.show&&Rn)if(f!=null){let[$,N]=Ue.scales,[B,z]=Ue.match,[U,ne]=f.cursor.sync.scales,he=f.cursor.drag;if(Qe=he._x,et=he._y,Qe||et){let{left:de,top:le,width:Q,height:q}=f.select,Ae=f.scales[U].ori,Be=f.posToVal,nt,Se,ze,Tt,dt,It=$!=null&&B($,U),Qt=N!=null&&z(N,ne);It&&Qe?(Ae==0?(nt=de,Se=Q):(nt=le,Se=q),ze=_[$],Tt=D(Be(nt,U),ze,C,0),dt=D(Be(nt+Se,U),ze,C,0),
bo(rn(Tt,dt),Ze(dt-Tt))):bo(0,C),Qt&&et?(Ae==1?(nt=de,Se=Q):(nt=le,Se=q),ze=_[N],Tt=W(Be(nt,ne),ze,A,0),dt=W(Be(nt+Se,ne),ze,A,0),go(rn(Tt,dt),Ze(dt-Tt))):go(0,A)}else Ci()}else{let $=Ze(xl-yl),N=Ze(kl-vl);if(E.ori==1){let ne=$;$=N,N=ne}Qe=it.x&&$>=it.dist,et=it.y&&N>=it.dist;let B=it.uni;B!=null?Qe&&et&&(Qe=$>=B,et=N>=B,!Qe&&!et&&(N>$?et=!0:Qe=!0)):it.x&&it.y&&(Qe||et)&&(Qe=et=!0);let z,U;Qe&&(E.ori==0?(z=Fr,U=Re):(z=Hr,U=De),bo(rn(z,U),Ze(U-z)),et||go(0,A)),et&&(E.ori==1?(z=Fr,U=Re):(z=Hr,U=De),
go(rn(z,U),Ze(U-z)),Qe||bo(0,C)),!Qe&&!et&&(bo(0,0),go(0,0))}if(it._x=Qe,it._y=et,f==null){if(h){if(Dl!=null){let[$,N]=Ue.scales;Ue.values[0]=$!=null?fn(E.ori==0?Re:De,$):null,Ue.values[1]=N!=null?fn(E.ori==1?Re:De,N):null}_o(cs,r,Re,De,ae,G,w)}if(Or){let $=h&&Ue.setSeries,N=ln.prox;Jn==null?xn<=N&&cn(An,Vr,!0,$):xn>N?cn(null,Vr,!0,$):An!=Jn&&cn(An,Vr,!0,$)}}Ft&&(se.idx=w,ki()),d!==!1&&tt("setCursor")}let Ln=null;Object.defineProperty(r,"rect",{get(){return Ln==null&&wo(!1),Ln}});function wo(f=!1){
f?Ln=null:(Ln=v.getBoundingClientRect(),tt("syncRect",Ln))}function Cl(f,d,h,w,y,C,A){j._lock||Rn&&f!=null&&f.movementX==0&&f.movementY==0||(Si(f,d,h,w,y,C,A,!1,f!=null),f!=null?Xn(null,!0,!0):Xn(d,!0,!1))}function Si(f,d,h,w,y,C,A,$,N){if(Ln==null&&wo(!1),qn(f),f!=null)h=f.clientX-Ln.left,w=f.clientY-Ln.top;else{if(h<0||w<0){Re=-10,De=-10;return}let[B,z]=Ue.scales,U=d.cursor.sync,[ne,he]=U.values,[de,le]=U.scales,[Q,q]=Ue.match,Ae=d.axes[0].side%2==1,Be=E.ori==0?ae:G,nt=E.ori==1?ae:G,Se=Ae?C:y,
ze=Ae?y:C,Tt=Ae?w:h,dt=Ae?h:w;if(de!=null?h=Q(B,de)?s(ne,_[B],Be,0):-10:h=Be*(Tt/Se),le!=null?w=q(z,le)?s(he,_[z],nt,0):-10:w=nt*(dt/ze),E.ori==1){let It=h;h=w,w=It}}N&&(d==null||d.cursor.event.type==cs)&&((h<=1||h>=ae-1)&&(h=cr(h,ae)),(w<=1||w>=G-1)&&(w=cr(w,G))),$?(yl=h,vl=w,[Fr,Hr]=j.move(r,h,w)):(Re=h,De=w)}let Mi={width:0,height:0,left:0,top:0};function Ci(){ia(Mi,!1)}let Tl,Ol,Pl,Rl;function El(f,d,h,w,y,C,A){Rn=!0,Qe=et=it._x=it._y=!1,Si(f,d,h,w,y,C,A,!0,!1),f!=null&&(ut(fs,hs,Al,!1),_o(df,
r,Fr,Hr,ae,G,null));let{left:$,top:N,width:B,height:z}=Ee;Tl=$,Ol=N,Pl=B,Rl=z}function Al(f,d,h,w,y,C,A){Rn=it._x=it._y=!1,Si(f,d,h,w,y,C,A,!1,!0);let{left:$,top:N,width:B,height:z}=Ee,U=B>0||z>0,ne=Tl!=$||Ol!=N||Pl!=B||Rl!=z;if(U&&ne&&ia(Ee),it.setScale&&U&&ne){let he=$,de=B,le=N,Q=z;if(E.ori==1&&(he=N,de=z,le=$,Q=B),Qe&&En(O,fn(he,O),fn(he+de,O)),et)for(let q in _){let Ae=_[q];q!=O&&Ae.from==null&&Ae.min!=Ce&&En(q,fn(le+Q,q),fn(le,q))}Ci()}else j.lock&&(j._lock=!j._lock,Xn(d,!0,f!=null));f!=null&&
(Mr(fs,hs),_o(fs,r,Re,De,ae,G,null))}function Np(f,d,h,w,y,C,A){if(j._lock)return;qn(f);let $=Rn;if(Rn){let N=!0,B=!0,z=10,U,ne;E.ori==0?(U=Qe,ne=et):(U=et,ne=Qe),U&&ne&&(N=Re<=z||Re>=ae-z,B=De<=z||De>=G-z),U&&N&&(Re=Re<Fr?0:ae),ne&&B&&(De=De<Hr?0:G),Xn(null,!0,!0),Rn=!1}Re=-10,De=-10,ke.fill(null),Xn(null,!0,!0),$&&(Rn=$)}function Ll(f,d,h,w,y,C,A){j._lock||(qn(f),li(),Ci(),f!=null&&_o(hf,r,Re,De,ae,G,null))}function $l(){S.forEach(Qh),si(r.width,r.height,!0)}dr(Aa,Jr,$l);let Br={};Br.mousedown=
El,Br.mousemove=Cl,Br.mouseup=Al,Br.dblclick=Ll,Br.setSeries=(f,d,h,w)=>{let y=Ue.match[2];h=y(r,d,h),h!=-1&&cn(h,w,!0,!1)},ft&&(ut(df,v,El),ut(cs,v,Cl),ut(pf,v,f=>{qn(f),wo(!1)}),ut(mf,v,Np),ut(hf,v,Ll),ks.add(r),r.syncRect=wo);let sa=r.hooks=e.hooks||{};function tt(f,d,h){_i?ho.push([f,d,h]):f in sa&&sa[f].forEach(w=>{w.call(null,r,d,h)})}(e.plugins||[]).forEach(f=>{for(let d in f.hooks)sa[d]=(sa[d]||[]).concat(f.hooks[d])});let Nl=(f,d,h)=>h,Ue=Ke({key:null,setSeries:!1,filters:{pub:Cf,sub:Cf},
scales:[O,k[1]?k[1].scale:null],match:[Tf,Tf,Nl],values:[null,null]},j.sync);Ue.match.length==2&&Ue.match.push(Nl),j.sync=Ue;let Dl=Ue.key,Ti=ku(Dl);function _o(f,d,h,w,y,C,A){Ue.filters.pub(f,d,h,w,y,C,A)&&Ti.pub(f,d,h,w,y,C,A)}Ti.sub(r);function Dp(f,d,h,w,y,C,A){Ue.filters.sub(f,d,h,w,y,C,A)&&Br[f](null,d,h,w,y,C,A)}r.pub=Dp;function Fp(){Ti.unsub(r),ks.delete(r),Gn.clear(),ws(Aa,Jr,$l),u.remove(),ye?.remove(),tt("destroy")}r.destroy=Fp;function Oi(){tt("init",e,t),dl(t||e.data,!1),I[O]?yi(O,
I[O]):li(),ea=Ee.show&&(Ee.width>0||Ee.height>0),jn=Ft=!0,si(e.width,e.height)}return k.forEach(fl),S.forEach(hp),n?n instanceof HTMLElement?(n.appendChild(u),Oi()):n(r,Oi):Oi(),r}Ge.assign=Ke;Ge.fmtNum=Rs;Ge.rangeNum=La;Ge.rangeLog=Da;Ge.rangeAsinh=Os;Ge.orient=mr;Ge.pxRatio=_e;Ge.join=G0;Ge.fmtDate=As,Ge.tzDate=th;Ge.sync=ku;{Ge.addGap=Fh,Ge.clipGaps=Ia;let e=Ge.paths={points:Pu};e.linear=Eu,e.stepped=Vh,e.bars=Bh,e.spline=Wh}function hr(e,t={}){let n={stroke:we("line"),width:1};return{stroke:we("muted"),font:`11px ${getComputedStyle(document.body).fontFamily}`,grid:n,ticks:{show:!1},values:(r,o)=>o.map(a=>a===null?"":e(a)),...t}}var Wa=e=>hr(t=>String(e[t]??""),{incrs:[1,2,5,10,20,50,100,200,500,1e3],grid:{show:!1},size:26}),Ga=e=>({time:!1,range:[-.5,e.length-.5]});function Ua(e){let{draw:t,height:n,onPoint:r}=e,o=zt(null),{width:a}=So(o),i=kn();return Rt(()=>{if(!o.current||a===0)return;let{data:s,options:c}=t(),u=new Ge(
{...c,width:a,height:n,legend:{show:!1},cursor:{y:!1,points:{show:!1},drag:{x:!1,y:!1}},hooks:{...c.hooks,setCursor:[p=>r(p.cursor.idx??void 0)]}},s,o.current);return()=>u.destroy()},[t,r,a,n,i]),l("div",{class:"plot",role:"img","aria-label":e.label,style:{height:`${n}px`},ref:o})}var Nu=e=>e.layers.map((t,n)=>({...t,colour:of(n)})).filter(t=>t.values.some(n=>n>0)),eb=te(0,53).map(e=>2**e);function tb(e,t){let n=r=>({unit:1,values:()=>r});return Ge.paths.bars?.({size:[.8,56],disp:{y0:n(e),y1:n(t)}})}function nb(e){let t=e.x.at(-1)??0,n=e.x.length,r=o=>({...o,values:[...o.values,o.values.at(-1)??0]});return{...e,x:e.x_unit==="percent"?te(0,n+1).map(o=>100*o/n):[...e.x,t+(t-(e.x.at(-2)??t-1))],layers:e.layers.map(r),lines:(e.lines??[]).map(r)}}var Du=e=>(e.lines??[]).map(t=>({
...t,colour:t.label==="capacity"?"error":"muted"}));function rb(e){let t=e.x_unit==="identifier",n=e.x.map(()=>0),r=Nu(e).map(i=>{let s=n;n=s.map((m,g)=>m+(Number(i.values[g])||0));let c=t?tb(s,n):Ge.paths.stepped?.({align:1}),u=we(i.colour);return{values:n,series:{paths:c,fill:u,stroke:u,width:0,points:{show:!1}}}}).reverse();for(let i of Du(e)){let c={paths:Ge.paths.stepped?.({align:1}),fill:"",stroke:we(i.colour),width:2};r.push({values:i.values,series:{...c,points:{show:!1}}})}let o=t?Wa(e.x):
hr(i=>V(i,e.x_unit),{size:26,space:80,grid:{show:!1}}),a=e.y_unit==="bytes"?{incrs:eb}:{};return{data:[t?te(0,e.x.length):e.x,...r.map(i=>i.values)],options:{series:[{},...r.map(i=>i.series)],scales:{x:t?Ga(e.x):{time:!1},y:{range:(i,s,c)=>[0,c*1.05||1]}},axes:[o,hr(i=>V(i,e.y_unit),{size:64,...a})]}}}function Ka(e){let t=ee(()=>e.chart.x_unit==="identifier"?e.chart:nb(e.chart),[e.chart]),[n,r]=ge(),o=ga(()=>rb(t),[t]),a=n!==void 0,i=a?`: ${V(t.x[n],t.x_unit)}`:"";return l(ie,{title:t.title,action:l(
"span",{class:"muted",children:t.x_label+i}),children:[l(Ua,{label:t.title,height:200,draw:o,onPoint:r}),l("div",{class:"legend",children:[...Nu(t),...Du(t)].map(s=>l(xt,{colour:s.colour,children:[s.label," ",a&&l("b",{children:V(s.values[n],t.y_unit)})]},s.label))})]})}var ob=["out_of_memory","fragmentation","memory_leak","above_default_pool","memory_unknown","partial_peak","no_donation"];function ab(e){let t=["location","bytes","percent","kind"].flatMap(r=>K(e,r)??[]),n=e.filter(r=>!t.includes(r));return[...t,...n.filter(r=>!r.is_detail),...n.filter(r=>r.is_detail)]}function ib({overview:e}){let t=K(e.tables,"buffers")??K(e.tables,"memory_holders");return t?l(ie,{title:t.title,class:"filling",children:[l("p",{class:"muted",children:t.description}),l(Me,{load:()=>Et(
e.run,t),children:n=>l(bn,{name:t.name,columns:ab(n),links:mn(e,t.name,n)})})]}):null}function Fu({overview:e,runs:t}){return Ie(e,"memory")?l(Z,{children:[l(hn,{findings:e.findings.filter(({code:n})=>ob.includes(n))}),l("div",{class:"cards",children:[e.charts.filter(Yi).map(n=>l(Ka,{chart:n},n.title)),l(Eo,{overview:e,title:"The peak by kind",table:"memory_by_kind",keeps:()=>!0,columns:["kind","bytes","percent"]}),l(Eo,{overview:e,title:"The peak by layer",table:"memory_by_scope",keeps:()=>!0,mostRows:7,
columns:["scope","kind","bytes","percent"]})]}),l(ib,{overview:e})]}):l(Fe,{title:"This run says nothing of memory",command:`XLA_FLAGS=--xla_dump_to=LOGDIR python train.py
tbforge convert LOGDIR`,others:{runs:t,view:"memory"},children:"It comes from compiled programs and from allocators. PyTorch needs profile_memory=True or a memory snapshot."})}function sb({table:e,overview:t}){let{title:n,columns:r}=e;return l(ie,{title:n,children:l("ol",{class:"opportunities",children:te(0,xe(r)).map(o=>{let a=b=>X(r,b,o),i=t.findings.filter(({code:b})=>b===a("code")),s=i.find(({subject:b})=>b===a("subject"))??i.find(({subject:b})=>!b),c=Number(a("saving_percent")),[u="",p=""]=["saving_us","least_saving_us"].map(b=>V(Number(a(b)||a("saving_us")),"us")),m=a("least_saving_us")==="0",g=p===u?u:m?`\u2264 ${u}`:`${p} to ${u}`;return l("li",{children:[l("b",
{class:"bar",style:{"--share":kt(c,100)},children:[g," a step (",V(c,"percent"),")"]}),l("div",{children:[l("p",{children:[a("cause")," ",a("location")&&l(Ve,{onClick:()=>ir(a("location")),children:l("code",{children:a("location")})})]}),l(ka,{text:a("advice")}),a("assumes")&&l(ka,{text:`Assumed: ${a("assumes")}`})]}),l(Ji,{finding:s,overview:t,isNeeded:!0})]},o)})})})}function lb({table:e,overview:t}){let n=l("button",{type:"button",class:"link",onClick:()=>fe("tables",{table:e.name}),children:[
We(e.row_count,"row")," \u2192"]}),r=e.columns.filter(o=>!o.is_detail).length>5;return l(ie,{title:e.title,class:r?"wide":"",action:n,children:l(sr,{columns:e.columns,links:mn(t,e.name,e.columns)})})}function Hu({title:e,notes:t}){return t.length===0?null:l(ie,{title:e,class:t[0]?.is_failure?"failures":"",children:l("ul",{class:"notes",children:t.map(({message:n})=>l("li",{children:n},n))})})}function cb({overview:e}){let[t,n,...r]=e.charts.map(i=>l(Ka,{chart:i},i.title)),[o,...a]=e.tables.filter(
i=>xe(i.columns)>0&&i.name!=="opportunities").map(i=>l(lb,{table:i,overview:e},i.name));return l("div",{class:"cards",children:[t,o,n,...a,...r]})}function Iu({overview:e}){let t=K(e.tables,"opportunities");return l(Z,{children:[l("hgroup",{children:[l("h1",{children:e.measured}),e.headline&&l("p",{class:"muted",children:xa(e.headline)})]}),l(Hu,{title:"Some input was lost",notes:e.notes.filter(n=>n.is_failure)}),t&&l(sb,{table:t,overview:e}),l(hn,{findings:e.findings,linkOf:n=>l(Ji,{finding:n,overview:e})}),
e.findings.length===0&&l("p",{class:"muted",children:"No findings."}),l("dl",{class:"figures",children:e.figures.map(({name:n,label:r,value:o,unit:a})=>l("div",{children:[l("dt",{children:r}),l("dd",{children:V(o,a)})]},n))}),l(cb,{overview:e}),l(Hu,{title:"Notes",notes:e.notes.filter(n=>!n.is_failure)})]})}var[Uo,ao,Is]=[440,96,40];function fb(e){return te(0,xe(e)).map(t=>{let n=u=>X(e,u,t),r=Number(n("flops")||n("matmul_flops")),[o,a]=[Math.log10(r/Number(n("bytes"))),Math.log10(Number(n("flops_per_s")))],i=Number(n("self_us")),s=n("roofline_percent"),c=s?i*Math.max(0,1-Number(s)/100):null;return{row:t,x:o,y:a,us:i,lostUs:c}}).filter(({x:t,y:n})=>Number.isFinite(t+n)).sort((t,n)=>(n.lostUs??-1)-(t.lostUs??-1)||n.us-t.us)}function ub(e,t){let n=te(0,xe(e)).map(()=>null);for(let{row:r,lostUs:o}of t)
n[r]=o;return[{name:"lost_us",label:"lost",unit:"us",is_text:!1,values:n},...e]}function Vu(e){let t=e.reduce((r,o)=>Math.min(r,o)),n=e.reduce((r,o)=>Math.max(r,o));return[Math.floor(t-.1),Math.ceil(n+.1)]}function db({overview:e,chart:t,ops:n}){let[r,o]=pe("search"),[a,i]=ge(),s=ee(()=>fb(n),[n]),c=ee(()=>ub(n,s),[n,s]),u=ee(()=>{let M=Gt(r),E=H=>`${X(n,"name",H)} ${X(n,"scope",H)}`;return new Set(s.filter(({row:H})=>M(E(H).toLowerCase())))},[n,s,r]),p=[...u],m=a&&u.has(a)?a:r?p[0]:void 0,g=Math.
log10(t.bytes_per_s),b=t.roofs.map(M=>({...M,y:Math.log10(M.flops_per_s)})),[v,x]=Vu([...s.map(({x:M})=>M),...b.map(({y:M})=>M-g)]),[T,R]=Vu([...s,...b].map(({y:M})=>M)),k=s.reduce((M,{us:E})=>Math.max(M,E),0),S=(M,E)=>ao+(M-v)/(x-v)*(E-ao-24),_=M=>10+(R-M)/(R-T)*(Uo-Is-10),L=({us:M})=>2+12*Math.sqrt(M/k),O=(M,E)=>X(n,E,M.row);function P(M,E){let[H,D]=[we("line"),we("muted")],W=(I,re,Y,st)=>{M.fillStyle=H,M.fillRect(I,re,Y,st),M.fillStyle=D};M.textAlign="right";for(let I of te(T,R+1))W(ao,_(I),E-
ao-24,1),M.fillText(V(10**I,"flops_per_s"),ao-8,_(I));M.textAlign="center";for(let I of te(v,x+1))W(S(I,E),10,1,Uo-Is-10),M.fillText(V(10**I),S(I,E),Uo-Is+12);M.fillText("FLOPs per byte",(ao+E)/2,Uo-8)}function F(M,E){P(M,E),M.strokeStyle=M.fillStyle=we("text"),M.textAlign="right";for(let{label:W,y:I,flops_per_s:re}of b){let Y=Math.max(v,T-g);M.beginPath(),M.moveTo(S(Y,E),_(Y+g)),M.lineTo(S(I-g,E),_(I)),M.lineTo(S(x,E),_(I)),M.stroke(),M.fillText(`${W}: ${V(re,"flops_per_s")}`,E-28,_(I)-8)}let[H,
D]=[we("layer-1"),we("layer-0")];for(let W of s)M.globalAlpha=u.has(W)?.6:.06,M.fillStyle=O(W,"bound")==="memory"?H:D,M.beginPath(),M.arc(S(W.x,E),_(W.y),L(W),0,7),M.fill();m&&(M.globalAlpha=1,M.beginPath(),M.arc(S(m.x,E),_(m.y),L(m)+3,0,7),M.stroke())}function J(M,E,H){let D=I=>Math.hypot(S(I.x,H)-M,_(I.y)-E),W=p.reduce((I,re)=>D(re)<D(I)?re:I,p[0]);i(W&&D(W)<30?W:void 0)}return l(Z,{children:[l(ie,{title:t.title,children:[l("div",{class:"toolbar",children:[l(Wt,{label:"Search ops and layers",value:r,
onInput:o}),l("output",{children:m?`${O(m,"name")} in ${O(m,"scope")||"no layer"}: ${V(m.us,"us")}, ${V(K(n,"roofline_percent")?.values[m.row],"percent")} of its roofline`:`${We(p.length,"op")} with known FLOPs and bytes. A point's area grows with its time; click it for details.`}),l(xt,{colour:"layer-1",children:"bound by memory"}),l(xt,{colour:"layer-0",children:"bound by compute"})]}),l(Ta,{label:"Roofline",height:Uo,draw:F,drawsAnew:[u,m],onPoint:J,onClick:()=>m&&Oo(O(m,"name"),O(m,"module"),
O(m,"placement"))})]}),l(lr,{overview:e,title:"By the time that they lose below their roof",table:"ops",all:c,rows:p.map(({row:M})=>M),columns:["name","lost_us","self_us","roofline_percent","bound","scope","location"],isMarked:M=>M===m?.row,onPoint:M=>i(p.find(E=>E.row===M))})]})}function Bu({overview:e,runs:t}){let n=e.rooflines?.[0],r=K(e.tables,"ops");return!n||!r||!Ie(e,"roofline")?l(Fe,{title:"This run has no roofline",command:`with jax.profiler.trace(LOGDIR):
    train()
tbforge.convert(LOGDIR)`,others:{runs:t,view:"roofline"},children:"It needs the FLOPs and bytes of the ops, and a GPU or TPU whose peaks are known. PyTorch needs record_shapes=True."}):l(Me,{load:()=>Et(e.run,r),children:o=>l(db,{overview:e,chart:n,ops:o})})}var zu=24,pb=.001,mb=.02,Wu=[212,28,150,280,350,185,50];function hb(e){let t=e.ancestors().findLast(n=>(n.parent?.children?.length??0)>1);return Wu[Math.max(0,t?.parent?.children?.indexOf(t)??0)%Wu.length]}function Gu(e){let{zoom:t,unit:n,matches:r}=e,o=t.x1-t.x0,a=t.ancestors().slice(1).reverse(),i=(a[0]??t).data.total,s=[...a,...t.descendants().filter(u=>u===t||u.x1-u.x0>pb*o)],c=1+s.reduce((u,p)=>Math.max(u,p.depth),0);return l("div",{class:"flame",children:l("div",{style:{height:`${c*zu}px`},
children:s.map(u=>{let{label:p,path:m,total:g,self:b}=u.data,v=u.depth<=t.depth,x=u.x1-u.x0<mb*o,T=r?!r.frames.has(u):u.depth<t.depth,R=`${V(g,n)}, ${V(100*g/i,"percent")} of all`;return l("button",{type:"button",tabIndex:v||u.parent===t?0:-1,class:`${T?"faint":""} ${x?"narrow":""}`,style:{"--hue":hb(u),top:`${u.depth*zu}px`,left:v?"0":kt(u.x0-t.x0,o),width:v?"100%":kt(u.x1-u.x0,o)},title:`${m||p}
${R}; self ${V(b,n)}`,onClick:()=>e.onZoom(u),children:[p," ",l("span",{children:V(g,n)})]},`${u.depth} ${u.x0} ${m}`)})})})}function bb(e){var t=0,n=e.children,r=n&&n.length;if(!r)t=1;else for(;--r>=0;)t+=n[r].value;e.value=t}function gb(){return this.eachAfter(bb)}function wb(e,t){let n=-1;for(let r of this)e.call(t,r,++n,this);return this}function _b(e,t){for(var n=this,r=[n],o,a,i=-1;n=r.pop();)if(e.call(t,n,++i,this),o=n.children)for(a=o.length-1;a>=0;--a)r.push(o[a]);return this}function yb(e,t){for(var n=this,r=[n],o=[],a,i,s,c=-1;n=r.pop();)if(o.push(n),a=n.children)for(i=0,s=a.length;i<s;++i)r.push(a[i]);for(;n=
o.pop();)e.call(t,n,++c,this);return this}function vb(e,t){let n=-1;for(let r of this)if(e.call(t,r,++n,this))return r}function xb(e){return this.eachAfter(function(t){for(var n=+e(t.data)||0,r=t.children,o=r&&r.length;--o>=0;)n+=r[o].value;t.value=n})}function kb(e){return this.eachBefore(function(t){t.children&&t.children.sort(e)})}function Sb(e){for(var t=this,n=Mb(t,e),r=[t];t!==n;)t=t.parent,r.push(t);for(var o=r.length;e!==n;)r.splice(o,0,e),e=e.parent;return r}function Mb(e,t){if(e===t)return e;
var n=e.ancestors(),r=t.ancestors(),o=null;for(e=n.pop(),t=r.pop();e===t;)o=e,e=n.pop(),t=r.pop();return o}function Cb(){for(var e=this,t=[e];e=e.parent;)t.push(e);return t}function Tb(){return Array.from(this)}function Ob(){var e=[];return this.eachBefore(function(t){t.children||e.push(t)}),e}function Pb(){var e=this,t=[];return e.each(function(n){n!==e&&t.push({source:n.parent,target:n})}),t}function*Rb(){var e=this,t,n=[e],r,o,a;do for(t=n.reverse(),n=[];e=t.pop();)if(yield e,r=e.children)for(o=
0,a=r.length;o<a;++o)n.push(r[o]);while(n.length)}function Ya(e,t){e instanceof Map?(e=[void 0,e],t===void 0&&(t=Lb)):t===void 0&&(t=Ab);for(var n=new Ko(e),r,o=[n],a,i,s,c;r=o.pop();)if((i=t(r.data))&&(c=(i=Array.from(i)).length))for(r.children=i,s=c-1;s>=0;--s)o.push(a=i[s]=new Ko(i[s])),a.parent=r,a.depth=r.depth+1;return n.eachBefore(Nb)}function Eb(){return Ya(this).eachBefore($b)}function Ab(e){return e.children}function Lb(e){return Array.isArray(e)?e[1]:null}function $b(e){e.data.value!==
void 0&&(e.value=e.data.value),e.data=e.data.data}function Nb(e){var t=0;do e.height=t;while((e=e.parent)&&e.height<++t)}function Ko(e){this.data=e,this.depth=this.height=0,this.parent=null}Ko.prototype=Ya.prototype={constructor:Ko,count:gb,each:wb,eachAfter:yb,eachBefore:_b,find:vb,sum:xb,sort:kb,path:Sb,ancestors:Cb,descendants:Tb,leaves:Ob,links:Pb,copy:Eb,[Symbol.iterator]:Rb};function Db(e){e.x0=Math.round(e.x0),e.y0=Math.round(e.y0),e.x1=Math.round(e.x1),e.y1=Math.round(e.y1)}function Vs(e,t,n,r,o){for(var a=e.children,i,s=-1,c=a.length,u=e.value&&(r-t)/e.value;++s<c;)i=a[s],i.y0=n,i.y1=o,i.x0=t,i.x1=t+=i.value*u}function Uu(){var e=1,t=1,n=0,r=!1;function o(i){var s=i.height+1;return i.x0=i.y0=n,i.x1=e,i.y1=t/s,i.eachBefore(a(t,s)),r&&i.eachBefore(Db),i}function a(i,s){return function(c){c.children&&Vs(c,c.x0,i*(c.depth+1)/s,c.x1,i*(c.depth+2)/s);var u=c.x0,p=c.y0,
m=c.x1-n,g=c.y1-n;m<u&&(u=m=(u+m)/2),g<p&&(p=g=(p+g)/2),c.x0=u,c.y0=p,c.x1=m,c.y1=g}}return o.round=function(i){return arguments.length?(r=!!i,o):r},o.size=function(i){return arguments.length?(e=+i[0],t=+i[1],o):[e,t]},o.padding=function(i){return arguments.length?(n=+i,o):n},o}function Fb(e,t){this._=e,this.parent=null,this.children=null,this.A=null,this.a=this,this.z=0,this.m=0,this.c=0,this.s=0,this.t=null,this.i=t}Fb.prototype=Object.create(Ko.prototype);function Ku(e,t,n,r,o){for(var a=e.children,i,s=-1,c=a.length,u=e.value&&(o-n)/e.value;++s<c;)i=a[s],i.x0=t,i.x1=r,i.y0=n,i.y1=n+=i.value*u}var Yu=(1+Math.sqrt(5))/2;function ju(e,t,n,r,o,a){for(var i=[],s=t.children,c,u,p=0,m=0,g=s.length,b,v,x=t.value,T,R,k,S,_,L,O;p<g;){b=o-n,v=a-r;do T=s[m++].value;while(!T&&m<g);for(R=k=T,L=Math.max(v/b,b/v)/(x*e),O=T*T*L,_=Math.max(k/O,O/R);m<g;++m){if(T+=u=s[m].value,u<R&&(R=u),u>k&&(k=u),O=T*T*L,S=Math.max(k/O,O/R),S>_){T-=u;break}_=S}i.push(c={value:T,dice:b<
v,children:s.slice(p,m)}),c.dice?Vs(c,n,r,o,x?r+=v*T/x:a):Ku(c,n,r,x?n+=b*T/x:o,a),x-=T,p=m}return i}var gy=(function e(t){function n(r,o,a,i,s){ju(t,r,o,a,i,s)}return n.ratio=function(r){return e((r=+r)>1?r:1)},n})(Yu);var wy=(function e(t){function n(r,o,a,i,s){if((c=r._squarify)&&c.ratio===t)for(var c,u,p,m,g=-1,b,v=c.length,x=r.value;++g<v;){for(u=c[g],p=u.children,m=u.value=0,b=p.length;m<b;++m)u.value+=p[m].value;u.dice?Vs(u,o,a,i,x?a+=(s-a)*u.value/x:s):Ku(u,o,a,x?o+=(i-o)*u.value/x:i,s),x-=u.value}else r._squarify=c=ju(t,r,o,a,i,s),c.ratio=t}return n.ratio=function(r){return e((r=+r)>1?r:1)},n})(Yu);function qu(e){let t={label:"all",depth:-1,self:0,total:0,path:"",children:[]},n=[t];for(let r of e.nodes){let o=n[r.depth]??t,a=o===t?r.label:`${o.path}/${r.label}`,i={...r,path:a,children:[]};o.children.push(i),n[r.depth+1]=i,o===t&&(t.total+=r.total)}return Uu()(Ya(t).sum(r=>Math.max(0,r.self)))}function Zu(e,t){let n={frames:new Set,above:new Set,total:0};return e.eachBefore(r=>{let{label:o,path:a}=r.data,i=t(a.toLowerCase())&&!t(r.parent?.data.path.toLowerCase()??"");if(!r.parent||!(t(o.toLowerCase())||
i))return;let s=r.ancestors().slice(1);s.some(c=>n.frames.has(c))||(n.total+=r.data.total),n.frames.add(r);for(let c of s)n.above.add(c)}),n}var Bs=28,Hb=3;function Ib(e,t,n){let r=[],o=[{frame:e,isInMatch:!n}];for(let a=o.pop();a;a=o.pop()){let{frame:i}=a,s=a.isInMatch||!!n?.frames.has(i);if(!(!s&&!n?.above.has(i))&&(r.push(i),!!t(i)))for(let c of i.children?.toReversed()??[])o.push({frame:c,isInMatch:s})}return r}function Ju(e){let{zoom:t,unit:n,matches:r}=e,[o,a]=ge(new Map),[i,s]=ge(t),c=ee(()=>S=>o.get(S)??r?.above.has(S)??S.depth-t.depth<Hb,[o,r,t]),u=ee(()=>Ib(t,c,r),[t,c,r]),{ref:p,onScroll:m,reveal:g,first:b,end:v}=Dn(u.length,
Bs),x=Math.max(0,u.indexOf(i)),T=(S,_)=>a(new Map(o).set(S,_));function R(S){let _=u[x];if(!_)return;let L=P=>{s(u[P]??_),u[P]&&g(P)},O={ArrowDown:()=>L(x+1),ArrowUp:()=>L(x-1),Home:()=>L(0),End:()=>L(u.length-1),ArrowRight:()=>T(_,!0),ArrowLeft:()=>_.children&&c(_)?T(_,!1):L(u.indexOf(_.parent??_)),Enter:()=>e.onZoom(_),o:()=>e.onOpen?.(_.data.path),Escape:()=>e.onZoom(t.parent??t)}[S.key];O&&S.preventDefault(),O?.()}let k=(S,_)=>l("div",{id:`scope-${_}`,role:"treeitem","aria-level":S.depth-t.depth+
1,"aria-expanded":S.children?c(S):void 0,"aria-selected":_===x,class:`tree-row ${r?.frames.has(S)?"match":""}`,style:{top:`${_*Bs}px`,"--level":S.depth-t.depth},title:S.data.path,onClick:()=>{s(S),T(S,!c(S))},onDblClick:()=>e.onZoom(S),children:[l("span",{class:"name",children:S.data.label}),l("span",{children:V(S.data.self,n)}),l("span",{children:V(S.data.total,n)}),l("span",{class:"bar",style:{"--share":kt(S.data.total,t.data.total)},children:[V(100*S.data.total/(t.data.total||1),"percent")," "]}),
e.onOpen&&S.parent&&l("button",{type:"button",class:"link",tabIndex:-1,"aria-label":`Ops of ${S.data.path}`,onClick:()=>e.onOpen?.(S.data.path)})]},_);return l(Z,{children:[l("div",{class:"tree-row heading",children:[l("span",{class:"name",children:"scope"}),l("span",{children:"self"}),l("span",{children:"total"}),l("span",{children:"share"})]}),l("div",{class:"scroller tree",role:"tree","aria-label":"Scopes","aria-activedescendant":`scope-${x}`,tabIndex:0,ref:p,onScroll:m,onKeyDown:R,children:l(
"div",{style:{height:`${u.length*Bs}px`},children:u.slice(b,v).map((S,_)=>k(S,b+_))})})]})}function Vb(e){let{tree:t}=e,[n,r]=pe("zoom"),[o,a]=pe("search"),i=ee(()=>qu(t),[t]),s=ee(()=>i.find(m=>m.data.path===n)??i,[i,n]),c=ee(()=>o.trim()?Zu(s,Gt(o)):void 0,[s,o]),u={zoom:s,matches:c,unit:t.unit,onZoom:m=>r(m.data.path)},p=c&&`${We(c.frames.size,"scope")} found, with ${V(c.total,t.unit)} (${V(100*c.total/(s.data.total||1),"percent")} of ${s===i?"all":s.data.label})`;return l(Z,{children:[l(ie,{title:e.title,children:[l("div",{class:"toolbar",children:[e.controls,l(Wt,{label:"Search s\
copes",value:o,onInput:a}),l("output",{children:p??"Click a frame to zoom in."}),e.isOfOps&&s!==i&&l(Ve,{onClick:()=>Fn(n),children:["Ops of ",s.data.label," \u2192"]}),l("button",{type:"button",class:"plain",disabled:s===i,onClick:()=>r(""),children:"Reset zoom"})]}),l(Gu,{...u})]}),l("section",{class:"card filling",children:l(Ju,{...u,onOpen:e.isOfOps?Fn:void 0})})]})}function Xu({overview:e,runs:t}){let[n]=pe("tree"),r=e.trees.filter(s=>s.node_count!==0),o=K(e.trees,n)??K(r,"scopes")??r[0],a=l(
Fe,{title:"This run has no scopes",command:`with jax.profiler.trace(LOGDIR):
    train()
tbforge.convert(LOGDIR)`,others:{runs:t,view:"scopes"},children:"They come from the names of profiled ops. Keras and Flax layers give such names, and so do tf.name_scope and jax.named_scope."});if(!o)return a;let i=e.trees.length>1&&l(vt,{label:"Tree",value:o.name,options:e.trees,onChange:s=>fe("scopes",{tree:s})});return l(Me,{load:()=>vc(e.run,o),children:s=>s.nodes.length>0?l(Vb,{title:o.title,tree:s,isOfOps:o.name==="scopes"&&!!K(e.tables,"ops"),controls:i}):a},o.tag)}var Bb=e=>K(e,"hlo_instructions")??K(e,"ops")??e[0];function Qu({overview:e}){let[t]=pe("table"),n=K(e.tables,t)??Bb(e.tables);return n?l(Z,{children:[l("nav",{"aria-label":"Tables",children:e.tables.map(({name:r,title:o,row_count:a})=>l("button",{type:"button","aria-current":r===n.name?"page":void 0,onClick:()=>fe("tables",{table:r}),children:[o," ",l("span",{class:"muted",children:V(a)})]},r))}),l(ie,{title:n.title,class:"filling",children:[l("p",{class:"muted",children:n.description}),l(Me,{load:()=>Et(
e.run,n),children:r=>l(Z,{children:[xe(r)<n.row_count&&l("p",{children:["These are the first ",V(xe(r))," rows. For all, run"," ",l("code",{children:["tbforge report LOGDIR --table ",n.name," --format csv"]}),"."]}),l(bn,{name:n.name,columns:r,links:mn(e,n.name,r)})]})},n.tag)]})]}):l(Fe,{title:"This run has no tables",command:"tbforge report LOGDIR",children:"Nothing was measured in it. The report says what was found and what was skipped."})}function co(e,t,n){e.prototype=t.prototype=n,n.constructor=e}function qo(e,t){var n=Object.create(e.prototype);for(var r in t)n[r]=t[r];return n}function zn(){}var _r=.7,lo=1/_r,io="\\s*([+-]?\\d+)\\s*",Yo="\\s*([+-]?(?:\\d*\\.)?\\d+(?:[eE][+-]?\\d+)?)\\s*",wn="\\s*([+-]?(?:\\d*\\.)?\\d+(?:[eE][+-]?\\d+)?)%\\s*",zb=/^#([0-9a-f]{3,8})$/,Wb=new RegExp(`^rgb\\(${io},${io},${io}\\)$`),Gb=new RegExp(`^rgb\\(${wn},${wn},${wn}\\)$`),Ub=new RegExp(`^rgba\\(${io},${io},${io},${Yo}\\)$`),Kb=new RegExp(`^r\
gba\\(${wn},${wn},${wn},${Yo}\\)$`),Yb=new RegExp(`^hsl\\(${Yo},${wn},${wn}\\)$`),jb=new RegExp(`^hsla\\(${Yo},${wn},${wn},${Yo}\\)$`),ed={aliceblue:15792383,antiquewhite:16444375,aqua:65535,aquamarine:8388564,azure:15794175,beige:16119260,bisque:16770244,black:0,blanchedalmond:16772045,blue:255,blueviolet:9055202,brown:10824234,burlywood:14596231,cadetblue:6266528,chartreuse:8388352,chocolate:13789470,coral:16744272,cornflowerblue:6591981,cornsilk:16775388,crimson:14423100,cyan:65535,darkblue:139,
darkcyan:35723,darkgoldenrod:12092939,darkgray:11119017,darkgreen:25600,darkgrey:11119017,darkkhaki:12433259,darkmagenta:9109643,darkolivegreen:5597999,darkorange:16747520,darkorchid:10040012,darkred:9109504,darksalmon:15308410,darkseagreen:9419919,darkslateblue:4734347,darkslategray:3100495,darkslategrey:3100495,darkturquoise:52945,darkviolet:9699539,deeppink:16716947,deepskyblue:49151,dimgray:6908265,dimgrey:6908265,dodgerblue:2003199,firebrick:11674146,floralwhite:16775920,forestgreen:2263842,
fuchsia:16711935,gainsboro:14474460,ghostwhite:16316671,gold:16766720,goldenrod:14329120,gray:8421504,green:32768,greenyellow:11403055,grey:8421504,honeydew:15794160,hotpink:16738740,indianred:13458524,indigo:4915330,ivory:16777200,khaki:15787660,lavender:15132410,lavenderblush:16773365,lawngreen:8190976,lemonchiffon:16775885,lightblue:11393254,lightcoral:15761536,lightcyan:14745599,lightgoldenrodyellow:16448210,lightgray:13882323,lightgreen:9498256,lightgrey:13882323,lightpink:16758465,lightsalmon:16752762,
lightseagreen:2142890,lightskyblue:8900346,lightslategray:7833753,lightslategrey:7833753,lightsteelblue:11584734,lightyellow:16777184,lime:65280,limegreen:3329330,linen:16445670,magenta:16711935,maroon:8388608,mediumaquamarine:6737322,mediumblue:205,mediumorchid:12211667,mediumpurple:9662683,mediumseagreen:3978097,mediumslateblue:8087790,mediumspringgreen:64154,mediumturquoise:4772300,mediumvioletred:13047173,midnightblue:1644912,mintcream:16121850,mistyrose:16770273,moccasin:16770229,navajowhite:16768685,
navy:128,oldlace:16643558,olive:8421376,olivedrab:7048739,orange:16753920,orangered:16729344,orchid:14315734,palegoldenrod:15657130,palegreen:10025880,paleturquoise:11529966,palevioletred:14381203,papayawhip:16773077,peachpuff:16767673,peru:13468991,pink:16761035,plum:14524637,powderblue:11591910,purple:8388736,rebeccapurple:6697881,red:16711680,rosybrown:12357519,royalblue:4286945,saddlebrown:9127187,salmon:16416882,sandybrown:16032864,seagreen:3050327,seashell:16774638,sienna:10506797,silver:12632256,
skyblue:8900331,slateblue:6970061,slategray:7372944,slategrey:7372944,snow:16775930,springgreen:65407,steelblue:4620980,tan:13808780,teal:32896,thistle:14204888,tomato:16737095,turquoise:4251856,violet:15631086,wheat:16113331,white:16777215,whitesmoke:16119285,yellow:16776960,yellowgreen:10145074};co(zn,Xa,{copy(e){return Object.assign(new this.constructor,this,e)},displayable(){return this.rgb().displayable()},hex:td,formatHex:td,formatHex8:qb,formatHsl:Zb,formatRgb:nd,toString:nd});function td(){
return this.rgb().formatHex()}function qb(){return this.rgb().formatHex8()}function Zb(){return ud(this).formatHsl()}function nd(){return this.rgb().formatRgb()}function Xa(e){var t,n;return e=(e+"").trim().toLowerCase(),(t=zb.exec(e))?(n=t[1].length,t=parseInt(t[1],16),n===6?rd(t):n===3?new ot(t>>8&15|t>>4&240,t>>4&15|t&240,(t&15)<<4|t&15,1):n===8?ja(t>>24&255,t>>16&255,t>>8&255,(t&255)/255):n===4?ja(t>>12&15|t>>8&240,t>>8&15|t>>4&240,t>>4&15|t&240,((t&15)<<4|t&15)/255):null):(t=Wb.exec(e))?new ot(
t[1],t[2],t[3],1):(t=Gb.exec(e))?new ot(t[1]*255/100,t[2]*255/100,t[3]*255/100,1):(t=Ub.exec(e))?ja(t[1],t[2],t[3],t[4]):(t=Kb.exec(e))?ja(t[1]*255/100,t[2]*255/100,t[3]*255/100,t[4]):(t=Yb.exec(e))?id(t[1],t[2]/100,t[3]/100,1):(t=jb.exec(e))?id(t[1],t[2]/100,t[3]/100,t[4]):ed.hasOwnProperty(e)?rd(ed[e]):e==="transparent"?new ot(NaN,NaN,NaN,0):null}function rd(e){return new ot(e>>16&255,e>>8&255,e&255,1)}function ja(e,t,n,r){return r<=0&&(e=t=n=NaN),new ot(e,t,n,r)}function Ys(e){return e instanceof
zn||(e=Xa(e)),e?(e=e.rgb(),new ot(e.r,e.g,e.b,e.opacity)):new ot}function yr(e,t,n,r){return arguments.length===1?Ys(e):new ot(e,t,n,r??1)}function ot(e,t,n,r){this.r=+e,this.g=+t,this.b=+n,this.opacity=+r}co(ot,yr,qo(zn,{brighter(e){return e=e==null?lo:Math.pow(lo,e),new ot(this.r*e,this.g*e,this.b*e,this.opacity)},darker(e){return e=e==null?_r:Math.pow(_r,e),new ot(this.r*e,this.g*e,this.b*e,this.opacity)},rgb(){return this},clamp(){return new ot(gr(this.r),gr(this.g),gr(this.b),Za(this.opacity))},
displayable(){return-.5<=this.r&&this.r<255.5&&-.5<=this.g&&this.g<255.5&&-.5<=this.b&&this.b<255.5&&0<=this.opacity&&this.opacity<=1},hex:od,formatHex:od,formatHex8:Jb,formatRgb:ad,toString:ad}));function od(){return`#${br(this.r)}${br(this.g)}${br(this.b)}`}function Jb(){return`#${br(this.r)}${br(this.g)}${br(this.b)}${br((isNaN(this.opacity)?1:this.opacity)*255)}`}function ad(){let e=Za(this.opacity);return`${e===1?"rgb(":"rgba("}${gr(this.r)}, ${gr(this.g)}, ${gr(this.b)}${e===1?")":`, ${e})`}`}
function Za(e){return isNaN(e)?1:Math.max(0,Math.min(1,e))}function gr(e){return Math.max(0,Math.min(255,Math.round(e)||0))}function br(e){return e=gr(e),(e<16?"0":"")+e.toString(16)}function id(e,t,n,r){return r<=0?e=t=n=NaN:n<=0||n>=1?e=t=NaN:t<=0&&(e=NaN),new on(e,t,n,r)}function ud(e){if(e instanceof on)return new on(e.h,e.s,e.l,e.opacity);if(e instanceof zn||(e=Xa(e)),!e)return new on;if(e instanceof on)return e;e=e.rgb();var t=e.r/255,n=e.g/255,r=e.b/255,o=Math.min(t,n,r),a=Math.max(t,n,r),
i=NaN,s=a-o,c=(a+o)/2;return s?(t===a?i=(n-r)/s+(n<r)*6:n===a?i=(r-t)/s+2:i=(t-n)/s+4,s/=c<.5?a+o:2-a-o,i*=60):s=c>0&&c<1?0:i,new on(i,s,c,e.opacity)}function Qa(e,t,n,r){return arguments.length===1?ud(e):new on(e,t,n,r??1)}function on(e,t,n,r){this.h=+e,this.s=+t,this.l=+n,this.opacity=+r}co(on,Qa,qo(zn,{brighter(e){return e=e==null?lo:Math.pow(lo,e),new on(this.h,this.s,this.l*e,this.opacity)},darker(e){return e=e==null?_r:Math.pow(_r,e),new on(this.h,this.s,this.l*e,this.opacity)},rgb(){var e=this.
h%360+(this.h<0)*360,t=isNaN(e)||isNaN(this.s)?0:this.s,n=this.l,r=n+(n<.5?n:1-n)*t,o=2*n-r;return new ot(zs(e>=240?e-240:e+120,o,r),zs(e,o,r),zs(e<120?e+240:e-120,o,r),this.opacity)},clamp(){return new on(sd(this.h),qa(this.s),qa(this.l),Za(this.opacity))},displayable(){return(0<=this.s&&this.s<=1||isNaN(this.s))&&0<=this.l&&this.l<=1&&0<=this.opacity&&this.opacity<=1},formatHsl(){let e=Za(this.opacity);return`${e===1?"hsl(":"hsla("}${sd(this.h)}, ${qa(this.s)*100}%, ${qa(this.l)*100}%${e===1?"\
)":`, ${e})`}`}}));function sd(e){return e=(e||0)%360,e<0?e+360:e}function qa(e){return Math.max(0,Math.min(1,e||0))}function zs(e,t,n){return(e<60?t+(n-t)*e/60:e<180?n:e<240?t+(n-t)*(240-e)/60:t)*255}var dd=Math.PI/180,pd=180/Math.PI,Ja=18,md=.96422,hd=1,bd=.82521,gd=4/29,so=6/29,wd=3*so*so,Xb=so*so*so;function _d(e){if(e instanceof _n)return new _n(e.l,e.a,e.b,e.opacity);if(e instanceof Cn)return vd(e);e instanceof ot||(e=Ys(e));var t=Ks(e.r),n=Ks(e.g),r=Ks(e.b),o=Ws((.2225045*t+.7168786*n+.0606169*
r)/hd),a,i;return t===n&&n===r?a=i=o:(a=Ws((.4360747*t+.3850649*n+.1430804*r)/md),i=Ws((.0139322*t+.0971045*n+.7141733*r)/bd)),new _n(116*o-16,500*(a-o),200*(o-i),e.opacity)}function yd(e,t,n,r){return arguments.length===1?_d(e):new _n(e,t,n,r??1)}function _n(e,t,n,r){this.l=+e,this.a=+t,this.b=+n,this.opacity=+r}co(_n,yd,qo(zn,{brighter(e){return new _n(this.l+Ja*(e??1),this.a,this.b,this.opacity)},darker(e){return new _n(this.l-Ja*(e??1),this.a,this.b,this.opacity)},rgb(){var e=(this.l+16)/116,t=isNaN(this.a)?e:e+this.a/500,n=isNaN(this.b)?e:e-this.b/200;return t=md*Gs(t),e=hd*Gs(e),n=bd*Gs(n),new ot(Us(3.1338561*t-1.6168667*e-.4906146*n),Us(-.9787684*t+1.9161415*
e+.033454*n),Us(.0719453*t-.2289914*e+1.4052427*n),this.opacity)}}));function Ws(e){return e>Xb?Math.pow(e,1/3):e/wd+gd}function Gs(e){return e>so?e*e*e:wd*(e-gd)}function Us(e){return 255*(e<=.0031308?12.92*e:1.055*Math.pow(e,1/2.4)-.055)}function Ks(e){return(e/=255)<=.04045?e/12.92:Math.pow((e+.055)/1.055,2.4)}function Qb(e){if(e instanceof Cn)return new Cn(e.h,e.c,e.l,e.opacity);if(e instanceof _n||(e=_d(e)),e.a===0&&e.b===0)return new Cn(NaN,0<e.l&&e.l<100?0:NaN,e.l,e.opacity);var t=Math.atan2(
e.b,e.a)*pd;return new Cn(t<0?t+360:t,Math.sqrt(e.a*e.a+e.b*e.b),e.l,e.opacity)}function ei(e,t,n,r){return arguments.length===1?Qb(e):new Cn(e,t,n,r??1)}function Cn(e,t,n,r){this.h=+e,this.c=+t,this.l=+n,this.opacity=+r}function vd(e){if(isNaN(e.h))return new _n(e.l,0,0,e.opacity);var t=e.h*dd;return new _n(e.l,Math.cos(t)*e.c,Math.sin(t)*e.c,e.opacity)}co(Cn,ei,qo(zn,{brighter(e){return new Cn(this.h,this.c,this.l+Ja*(e??1),this.opacity)},darker(e){return new Cn(this.h,this.c,this.l-Ja*(e??1),this.opacity)},rgb(){return vd(this).rgb()}}));var xd=-.14861,js=1.78277,qs=-.29227,
ti=-.90649,jo=1.97294,ld=jo*ti,cd=jo*js,fd=js*qs-ti*xd;function eg(e){if(e instanceof wr)return new wr(e.h,e.s,e.l,e.opacity);e instanceof ot||(e=Ys(e));var t=e.r/255,n=e.g/255,r=e.b/255,o=(fd*r+ld*t-cd*n)/(fd+ld-cd),a=r-o,i=(jo*(n-o)-qs*a)/ti,s=Math.sqrt(i*i+a*a)/(jo*o*(1-o)),c=s?Math.atan2(i,a)*pd-120:NaN;return new wr(c<0?c+360:c,s,o,e.opacity)}function jt(e,t,n,r){return arguments.length===1?eg(e):new wr(e,t,n,r??1)}function wr(e,t,n,r){this.h=+e,this.s=+t,this.l=+n,this.opacity=+r}co(wr,jt,
qo(zn,{brighter(e){return e=e==null?lo:Math.pow(lo,e),new wr(this.h,this.s,this.l*e,this.opacity)},darker(e){return e=e==null?_r:Math.pow(_r,e),new wr(this.h,this.s,this.l*e,this.opacity)},rgb(){var e=isNaN(this.h)?0:(this.h+120)*dd,t=+this.l,n=isNaN(this.s)?0:this.s*t*(1-t),r=Math.cos(e),o=Math.sin(e);return new ot(255*(t+n*(xd*r+js*o)),255*(t+n*(qs*r+ti*o)),255*(t+n*(jo*r)),this.opacity)}}));function Md(e,t,n,r,o){var a=e*e,i=a*e;return((1-3*e+3*a-i)*t+(4-6*a+3*i)*n+(1+3*e+3*a-3*i)*r+i*o)/6}function tg(e){var t=e.length-1;return function(n){var r=n<=0?n=0:n>=1?(n=1,t-1):Math.floor(n*t),o=e[r],a=e[r+1],i=r>0?e[r-1]:2*o-a,s=r<t-1?e[r+2]:2*a-o;return Md((n-r/t)*t,i,o,a,s)}}function ng(e){var t=e.length;return function(n){var r=Math.floor(((n%=1)<0?++n:n)*t),o=e[(r+t-1)%t],a=e[r%t],i=e[(r+1)%t],s=e[(r+2)%t];return Md((n-r/t)*t,o,a,i,s)}}var Js=e=>()=>e;function Cd(e,t){return function(n){
return e+n*t}}function rg(e,t,n){return e=Math.pow(e,n),t=Math.pow(t,n)-e,n=1/n,function(r){return Math.pow(e+r*t,n)}}function Xs(e,t){var n=t-e;return n?Cd(e,n>180||n<-180?n-360*Math.round(n/360):n):Js(isNaN(e)?t:e)}function og(e){return(e=+e)==1?St:function(t,n){return n-t?rg(t,n,e):Js(isNaN(t)?n:t)}}function St(e,t){var n=t-e;return n?Cd(e,n):Js(isNaN(e)?t:e)}var jy=(function e(t){var n=og(t);function r(o,a){var i=n((o=yr(o)).r,(a=yr(a)).r),s=n(o.g,a.g),c=n(o.b,a.b),u=St(o.opacity,a.opacity);
return function(p){return o.r=i(p),o.g=s(p),o.b=c(p),o.opacity=u(p),o+""}}return r.gamma=e,r})(1);function Td(e){return function(t){var n=t.length,r=new Array(n),o=new Array(n),a=new Array(n),i,s;for(i=0;i<n;++i)s=yr(t[i]),r[i]=s.r||0,o[i]=s.g||0,a[i]=s.b||0;return r=e(r),o=e(o),a=e(a),s.opacity=1,function(c){return s.r=r(c),s.g=o(c),s.b=a(c),s+""}}}var Od=Td(tg),qy=Td(ng);function fo(e,t){return e=+e,t=+t,function(n){return e*(1-n)+t*n}}var ag=/[-+]?(?:\d+\.?\d*|\.?\d+)(?:[eE][-+]?\d+)?/g,Zy=new RegExp(ag.source,"g");var kd=180/Math.PI,Zs={translateX:0,translateY:0,rotate:0,skewX:0,scaleX:1,scaleY:1};function Pd(e,t,n,r,o,a){var i,s,c;return(i=Math.sqrt(e*e+t*t))&&(e/=i,t/=i),(c=e*n+t*r)&&(n-=e*c,r-=t*c),(s=Math.sqrt(n*n+r*r))&&(n/=s,r/=s,c/=s),e*r<t*n&&(e=-e,t=-t,c=-c,i=-i),{translateX:o,translateY:a,rotate:Math.atan2(t,e)*kd,skewX:Math.atan(c)*kd,scaleX:i,scaleY:s}}var ni;function ig(e){let t=new(typeof DOMMatrix=="function"?DOMMatrix:WebKitCSSMatrix)(e+"");return t.isIdentity?Zs:Pd(t.a,t.b,t.c,t.d,t.e,t.f)}
function sg(e){return e==null||(ni||(ni=document.createElementNS("http://www.w3.org/2000/svg","g")),ni.setAttribute("transform",e),!(e=ni.transform.baseVal.consolidate()))?Zs:(e=e.matrix,Pd(e.a,e.b,e.c,e.d,e.e,e.f))}function Rd(e,t,n,r){function o(u){return u.length?u.pop()+" ":""}function a(u,p,m,g,b,v){if(u!==m||p!==g){var x=b.push("translate(",null,t,null,n);v.push({i:x-4,x:fo(u,m)},{i:x-2,x:fo(p,g)})}else(m||g)&&b.push("translate("+m+t+g+n)}function i(u,p,m,g){u!==p?(u-p>180?p+=360:p-u>180&&
(u+=360),g.push({i:m.push(o(m)+"rotate(",null,r)-2,x:fo(u,p)})):p&&m.push(o(m)+"rotate("+p+r)}function s(u,p,m,g){u!==p?g.push({i:m.push(o(m)+"skewX(",null,r)-2,x:fo(u,p)}):p&&m.push(o(m)+"skewX("+p+r)}function c(u,p,m,g,b,v){if(u!==m||p!==g){var x=b.push(o(b)+"scale(",null,",",null,")");v.push({i:x-4,x:fo(u,m)},{i:x-2,x:fo(p,g)})}else(m!==1||g!==1)&&b.push(o(b)+"scale("+m+","+g+")")}return function(u,p){var m=[],g=[];return u=e(u),p=e(p),a(u.translateX,u.translateY,p.translateX,p.translateY,m,g),
i(u.rotate,p.rotate,m,g),s(u.skewX,p.skewX,m,g),c(u.scaleX,u.scaleY,p.scaleX,p.scaleY,m,g),u=p=null,function(b){for(var v=-1,x=g.length,T;++v<x;)m[(T=g[v]).i]=T.x(b);return m.join("")}}}var Jy=Rd(ig,"px, ","px)","deg)"),Xy=Rd(sg,", ",")",")"),lg=1e-12;function Sd(e){return((e=Math.exp(e))+1/e)/2}function cg(e){return((e=Math.exp(e))-1/e)/2}function fg(e){return((e=Math.exp(2*e))-1)/(e+1)}var Qy=(function e(t,n,r){function o(a,i){var s=a[0],c=a[1],u=a[2],p=i[0],m=i[1],g=i[2],b=p-s,v=m-c,x=b*b+v*v,
T,R;if(x<lg)R=Math.log(g/u)/t,T=function(P){return[s+P*b,c+P*v,u*Math.exp(t*P*R)]};else{var k=Math.sqrt(x),S=(g*g-u*u+r*x)/(2*u*n*k),_=(g*g-u*u-r*x)/(2*g*n*k),L=Math.log(Math.sqrt(S*S+1)-S),O=Math.log(Math.sqrt(_*_+1)-_);R=(O-L)/t,T=function(P){var F=P*R,J=Sd(L),M=u/(n*k)*(J*fg(t*F+L)-cg(L));return[s+M*b,c+M*v,u*J/Sd(t*F+L)]}}return T.duration=Math.abs(R)*1e3*t/Math.SQRT2,T}return o.rho=function(a){var i=Math.max(.001,+a),s=i*i,c=s*s;return e(i,s,c)},o})(Math.SQRT2,2,4);function Ed(e){return function(t,n){
var r=e((t=Qa(t)).h,(n=Qa(n)).h),o=St(t.s,n.s),a=St(t.l,n.l),i=St(t.opacity,n.opacity);return function(s){return t.h=r(s),t.s=o(s),t.l=a(s),t.opacity=i(s),t+""}}}var ev=Ed(Xs),tv=Ed(St);function Ad(e){return function(t,n){var r=e((t=ei(t)).h,(n=ei(n)).h),o=St(t.c,n.c),a=St(t.l,n.l),i=St(t.opacity,n.opacity);return function(s){return t.h=r(s),t.c=o(s),t.l=a(s),t.opacity=i(s),t+""}}}var nv=Ad(Xs),rv=Ad(St);function Ld(e){return(function t(n){n=+n;function r(o,a){var i=e((o=jt(o)).h,(a=jt(a)).h),s=St(o.s,a.s),c=St(o.l,a.l),u=St(o.opacity,a.opacity);return function(p){return o.h=i(p),o.s=s(p),o.l=c(Math.pow(p,n)),o.opacity=u(p),o+""}}return r.gamma=t,r})(1)}var ov=Ld(Xs),ri=Ld(St);function oe(e){for(var t=e.length/6|0,n=new Array(t),r=0;r<t;)n[r]="#"+e.slice(r*6,++r*6);return n}var lv=oe("1f77b4ff7f0e2ca02cd627289467bd8c564be377c27f7f7fbcbd2217becf"),cv=oe("7fc97fbeaed4fdc086ffff99386cb0f0027fbf5b17666666"),fv=oe("1b9e77d95f027570b3e7298a66a61ee6ab02a6761d666666"),uv=oe("4269d0efb118ff725c6cc5b03ca951ff8ab7a463f297bbf59c6b4e9498a0"),dv=oe("a6cee31f78b4b2df8a33a02cfb9a99e31a1cfdbf6fff7f00cab2d66a3d9affff99b15928"),pv=oe("fbb4aeb3cde3ccebc5decbe4fed9a6ffffcce5d8bdfddaecf2f2\
f2"),mv=oe("b3e2cdfdcdaccbd5e8f4cae4e6f5c9fff2aef1e2cccccccc"),hv=oe("e41a1c377eb84daf4a984ea3ff7f00ffff33a65628f781bf999999"),bv=oe("66c2a5fc8d628da0cbe78ac3a6d854ffd92fe5c494b3b3b3"),gv=oe("8dd3c7ffffb3bebadafb807280b1d3fdb462b3de69fccde5d9d9d9bc80bdccebc5ffed6f"),wv=oe("4e79a7f28e2ce1575976b7b259a14fedc949af7aa1ff9da79c755fbab0ab"),Oe=e=>Od(e[e.length-1]),ug=new Array(3).concat("d8b365f5f5f55ab4ac","a6611adfc27d80cdc1018571","a6611adfc27df5f5f580cdc1018571","8c510ad8b365f6e8c3c7eae55ab4ac0166\
5e","8c510ad8b365f6e8c3f5f5f5c7eae55ab4ac01665e","8c510abf812ddfc27df6e8c3c7eae580cdc135978f01665e","8c510abf812ddfc27df6e8c3f5f5f5c7eae580cdc135978f01665e","5430058c510abf812ddfc27df6e8c3c7eae580cdc135978f01665e003c30","5430058c510abf812ddfc27df6e8c3f5f5f5c7eae580cdc135978f01665e003c30").map(oe),_v=Oe(ug),dg=new Array(3).concat("af8dc3f7f7f77fbf7b","7b3294c2a5cfa6dba0008837","7b3294c2a5cff7f7f7a6dba0008837","762a83af8dc3e7d4e8d9f0d37fbf7b1b7837","762a83af8dc3e7d4e8f7f7f7d9f0d37fbf7b1b7837","762\
a839970abc2a5cfe7d4e8d9f0d3a6dba05aae611b7837","762a839970abc2a5cfe7d4e8f7f7f7d9f0d3a6dba05aae611b7837","40004b762a839970abc2a5cfe7d4e8d9f0d3a6dba05aae611b783700441b","40004b762a839970abc2a5cfe7d4e8f7f7f7d9f0d3a6dba05aae611b783700441b").map(oe),yv=Oe(dg),pg=new Array(3).concat("e9a3c9f7f7f7a1d76a","d01c8bf1b6dab8e1864dac26","d01c8bf1b6daf7f7f7b8e1864dac26","c51b7de9a3c9fde0efe6f5d0a1d76a4d9221","c51b7de9a3c9fde0eff7f7f7e6f5d0a1d76a4d9221","c51b7dde77aef1b6dafde0efe6f5d0b8e1867fbc414d9221","c51b7\
dde77aef1b6dafde0eff7f7f7e6f5d0b8e1867fbc414d9221","8e0152c51b7dde77aef1b6dafde0efe6f5d0b8e1867fbc414d9221276419","8e0152c51b7dde77aef1b6dafde0eff7f7f7e6f5d0b8e1867fbc414d9221276419").map(oe),vv=Oe(pg),mg=new Array(3).concat("998ec3f7f7f7f1a340","5e3c99b2abd2fdb863e66101","5e3c99b2abd2f7f7f7fdb863e66101","542788998ec3d8daebfee0b6f1a340b35806","542788998ec3d8daebf7f7f7fee0b6f1a340b35806","5427888073acb2abd2d8daebfee0b6fdb863e08214b35806","5427888073acb2abd2d8daebf7f7f7fee0b6fdb863e08214b35806","2\
d004b5427888073acb2abd2d8daebfee0b6fdb863e08214b358067f3b08","2d004b5427888073acb2abd2d8daebf7f7f7fee0b6fdb863e08214b358067f3b08").map(oe),xv=Oe(mg),hg=new Array(3).concat("ef8a62f7f7f767a9cf","ca0020f4a58292c5de0571b0","ca0020f4a582f7f7f792c5de0571b0","b2182bef8a62fddbc7d1e5f067a9cf2166ac","b2182bef8a62fddbc7f7f7f7d1e5f067a9cf2166ac","b2182bd6604df4a582fddbc7d1e5f092c5de4393c32166ac","b2182bd6604df4a582fddbc7f7f7f7d1e5f092c5de4393c32166ac","67001fb2182bd6604df4a582fddbc7d1e5f092c5de4393c32166ac\
053061","67001fb2182bd6604df4a582fddbc7f7f7f7d1e5f092c5de4393c32166ac053061").map(oe),kv=Oe(hg),bg=new Array(3).concat("ef8a62ffffff999999","ca0020f4a582bababa404040","ca0020f4a582ffffffbababa404040","b2182bef8a62fddbc7e0e0e09999994d4d4d","b2182bef8a62fddbc7ffffffe0e0e09999994d4d4d","b2182bd6604df4a582fddbc7e0e0e0bababa8787874d4d4d","b2182bd6604df4a582fddbc7ffffffe0e0e0bababa8787874d4d4d","67001fb2182bd6604df4a582fddbc7e0e0e0bababa8787874d4d4d1a1a1a","67001fb2182bd6604df4a582fddbc7ffffffe0e0e0ba\
baba8787874d4d4d1a1a1a").map(oe),Sv=Oe(bg),gg=new Array(3).concat("fc8d59ffffbf91bfdb","d7191cfdae61abd9e92c7bb6","d7191cfdae61ffffbfabd9e92c7bb6","d73027fc8d59fee090e0f3f891bfdb4575b4","d73027fc8d59fee090ffffbfe0f3f891bfdb4575b4","d73027f46d43fdae61fee090e0f3f8abd9e974add14575b4","d73027f46d43fdae61fee090ffffbfe0f3f8abd9e974add14575b4","a50026d73027f46d43fdae61fee090e0f3f8abd9e974add14575b4313695","a50026d73027f46d43fdae61fee090ffffbfe0f3f8abd9e974add14575b4313695").map(oe),Mv=Oe(gg),wg=new Array(
3).concat("fc8d59ffffbf91cf60","d7191cfdae61a6d96a1a9641","d7191cfdae61ffffbfa6d96a1a9641","d73027fc8d59fee08bd9ef8b91cf601a9850","d73027fc8d59fee08bffffbfd9ef8b91cf601a9850","d73027f46d43fdae61fee08bd9ef8ba6d96a66bd631a9850","d73027f46d43fdae61fee08bffffbfd9ef8ba6d96a66bd631a9850","a50026d73027f46d43fdae61fee08bd9ef8ba6d96a66bd631a9850006837","a50026d73027f46d43fdae61fee08bffffbfd9ef8ba6d96a66bd631a9850006837").map(oe),Cv=Oe(wg),_g=new Array(3).concat("fc8d59ffffbf99d594","d7191cfdae61abdda42b8\
3ba","d7191cfdae61ffffbfabdda42b83ba","d53e4ffc8d59fee08be6f59899d5943288bd","d53e4ffc8d59fee08bffffbfe6f59899d5943288bd","d53e4ff46d43fdae61fee08be6f598abdda466c2a53288bd","d53e4ff46d43fdae61fee08bffffbfe6f598abdda466c2a53288bd","9e0142d53e4ff46d43fdae61fee08be6f598abdda466c2a53288bd5e4fa2","9e0142d53e4ff46d43fdae61fee08bffffbfe6f598abdda466c2a53288bd5e4fa2").map(oe),Tv=Oe(_g),yg=new Array(3).concat("e5f5f999d8c92ca25f","edf8fbb2e2e266c2a4238b45","edf8fbb2e2e266c2a42ca25f006d2c","edf8fbccece699\
d8c966c2a42ca25f006d2c","edf8fbccece699d8c966c2a441ae76238b45005824","f7fcfde5f5f9ccece699d8c966c2a441ae76238b45005824","f7fcfde5f5f9ccece699d8c966c2a441ae76238b45006d2c00441b").map(oe),Ov=Oe(yg),vg=new Array(3).concat("e0ecf49ebcda8856a7","edf8fbb3cde38c96c688419d","edf8fbb3cde38c96c68856a7810f7c","edf8fbbfd3e69ebcda8c96c68856a7810f7c","edf8fbbfd3e69ebcda8c96c68c6bb188419d6e016b","f7fcfde0ecf4bfd3e69ebcda8c96c68c6bb188419d6e016b","f7fcfde0ecf4bfd3e69ebcda8c96c68c6bb188419d810f7c4d004b").map(oe),
Pv=Oe(vg),xg=new Array(3).concat("e0f3dba8ddb543a2ca","f0f9e8bae4bc7bccc42b8cbe","f0f9e8bae4bc7bccc443a2ca0868ac","f0f9e8ccebc5a8ddb57bccc443a2ca0868ac","f0f9e8ccebc5a8ddb57bccc44eb3d32b8cbe08589e","f7fcf0e0f3dbccebc5a8ddb57bccc44eb3d32b8cbe08589e","f7fcf0e0f3dbccebc5a8ddb57bccc44eb3d32b8cbe0868ac084081").map(oe),$d=Oe(xg),kg=new Array(3).concat("fee8c8fdbb84e34a33","fef0d9fdcc8afc8d59d7301f","fef0d9fdcc8afc8d59e34a33b30000","fef0d9fdd49efdbb84fc8d59e34a33b30000","fef0d9fdd49efdbb84fc8d59ef6548d\
7301f990000","fff7ecfee8c8fdd49efdbb84fc8d59ef6548d7301f990000","fff7ecfee8c8fdd49efdbb84fc8d59ef6548d7301fb300007f0000").map(oe),Rv=Oe(kg),Sg=new Array(3).concat("ece2f0a6bddb1c9099","f6eff7bdc9e167a9cf02818a","f6eff7bdc9e167a9cf1c9099016c59","f6eff7d0d1e6a6bddb67a9cf1c9099016c59","f6eff7d0d1e6a6bddb67a9cf3690c002818a016450","fff7fbece2f0d0d1e6a6bddb67a9cf3690c002818a016450","fff7fbece2f0d0d1e6a6bddb67a9cf3690c002818a016c59014636").map(oe),Ev=Oe(Sg),Mg=new Array(3).concat("ece7f2a6bddb2b8cbe","\
f1eef6bdc9e174a9cf0570b0","f1eef6bdc9e174a9cf2b8cbe045a8d","f1eef6d0d1e6a6bddb74a9cf2b8cbe045a8d","f1eef6d0d1e6a6bddb74a9cf3690c00570b0034e7b","fff7fbece7f2d0d1e6a6bddb74a9cf3690c00570b0034e7b","fff7fbece7f2d0d1e6a6bddb74a9cf3690c00570b0045a8d023858").map(oe),Av=Oe(Mg),Cg=new Array(3).concat("e7e1efc994c7dd1c77","f1eef6d7b5d8df65b0ce1256","f1eef6d7b5d8df65b0dd1c77980043","f1eef6d4b9dac994c7df65b0dd1c77980043","f1eef6d4b9dac994c7df65b0e7298ace125691003f","f7f4f9e7e1efd4b9dac994c7df65b0e7298ace125\
691003f","f7f4f9e7e1efd4b9dac994c7df65b0e7298ace125698004367001f").map(oe),Lv=Oe(Cg),Tg=new Array(3).concat("fde0ddfa9fb5c51b8a","feebe2fbb4b9f768a1ae017e","feebe2fbb4b9f768a1c51b8a7a0177","feebe2fcc5c0fa9fb5f768a1c51b8a7a0177","feebe2fcc5c0fa9fb5f768a1dd3497ae017e7a0177","fff7f3fde0ddfcc5c0fa9fb5f768a1dd3497ae017e7a0177","fff7f3fde0ddfcc5c0fa9fb5f768a1dd3497ae017e7a017749006a").map(oe),$v=Oe(Tg),Og=new Array(3).concat("edf8b17fcdbb2c7fb8","ffffcca1dab441b6c4225ea8","ffffcca1dab441b6c42c7fb82534\
94","ffffccc7e9b47fcdbb41b6c42c7fb8253494","ffffccc7e9b47fcdbb41b6c41d91c0225ea80c2c84","ffffd9edf8b1c7e9b47fcdbb41b6c41d91c0225ea80c2c84","ffffd9edf8b1c7e9b47fcdbb41b6c41d91c0225ea8253494081d58").map(oe),Nv=Oe(Og),Pg=new Array(3).concat("f7fcb9addd8e31a354","ffffccc2e69978c679238443","ffffccc2e69978c67931a354006837","ffffccd9f0a3addd8e78c67931a354006837","ffffccd9f0a3addd8e78c67941ab5d238443005a32","ffffe5f7fcb9d9f0a3addd8e78c67941ab5d238443005a32","ffffe5f7fcb9d9f0a3addd8e78c67941ab5d238443006\
837004529").map(oe),Dv=Oe(Pg),Rg=new Array(3).concat("fff7bcfec44fd95f0e","ffffd4fed98efe9929cc4c02","ffffd4fed98efe9929d95f0e993404","ffffd4fee391fec44ffe9929d95f0e993404","ffffd4fee391fec44ffe9929ec7014cc4c028c2d04","ffffe5fff7bcfee391fec44ffe9929ec7014cc4c028c2d04","ffffe5fff7bcfee391fec44ffe9929ec7014cc4c02993404662506").map(oe),Fv=Oe(Rg),Eg=new Array(3).concat("ffeda0feb24cf03b20","ffffb2fecc5cfd8d3ce31a1c","ffffb2fecc5cfd8d3cf03b20bd0026","ffffb2fed976feb24cfd8d3cf03b20bd0026","ffffb2fed97\
6feb24cfd8d3cfc4e2ae31a1cb10026","ffffccffeda0fed976feb24cfd8d3cfc4e2ae31a1cb10026","ffffccffeda0fed976feb24cfd8d3cfc4e2ae31a1cbd0026800026").map(oe),Hv=Oe(Eg),Ag=new Array(3).concat("deebf79ecae13182bd","eff3ffbdd7e76baed62171b5","eff3ffbdd7e76baed63182bd08519c","eff3ffc6dbef9ecae16baed63182bd08519c","eff3ffc6dbef9ecae16baed64292c62171b5084594","f7fbffdeebf7c6dbef9ecae16baed64292c62171b5084594","f7fbffdeebf7c6dbef9ecae16baed64292c62171b508519c08306b").map(oe),Iv=Oe(Ag),Lg=new Array(3).concat("e\
5f5e0a1d99b31a354","edf8e9bae4b374c476238b45","edf8e9bae4b374c47631a354006d2c","edf8e9c7e9c0a1d99b74c47631a354006d2c","edf8e9c7e9c0a1d99b74c47641ab5d238b45005a32","f7fcf5e5f5e0c7e9c0a1d99b74c47641ab5d238b45005a32","f7fcf5e5f5e0c7e9c0a1d99b74c47641ab5d238b45006d2c00441b").map(oe),Vv=Oe(Lg),$g=new Array(3).concat("f0f0f0bdbdbd636363","f7f7f7cccccc969696525252","f7f7f7cccccc969696636363252525","f7f7f7d9d9d9bdbdbd969696636363252525","f7f7f7d9d9d9bdbdbd969696737373525252252525","fffffff0f0f0d9d9d9bdb\
dbd969696737373525252252525","fffffff0f0f0d9d9d9bdbdbd969696737373525252252525000000").map(oe),Bv=Oe($g),Ng=new Array(3).concat("efedf5bcbddc756bb1","f2f0f7cbc9e29e9ac86a51a3","f2f0f7cbc9e29e9ac8756bb154278f","f2f0f7dadaebbcbddc9e9ac8756bb154278f","f2f0f7dadaebbcbddc9e9ac8807dba6a51a34a1486","fcfbfdefedf5dadaebbcbddc9e9ac8807dba6a51a34a1486","fcfbfdefedf5dadaebbcbddc9e9ac8807dba6a51a354278f3f007d").map(oe),zv=Oe(Ng),Dg=new Array(3).concat("fee0d2fc9272de2d26","fee5d9fcae91fb6a4acb181d","fee5d9fc\
ae91fb6a4ade2d26a50f15","fee5d9fcbba1fc9272fb6a4ade2d26a50f15","fee5d9fcbba1fc9272fb6a4aef3b2ccb181d99000d","fff5f0fee0d2fcbba1fc9272fb6a4aef3b2ccb181d99000d","fff5f0fee0d2fcbba1fc9272fb6a4aef3b2ccb181da50f1567000d").map(oe),Wv=Oe(Dg),Fg=new Array(3).concat("fee6cefdae6be6550d","feeddefdbe85fd8d3cd94701","feeddefdbe85fd8d3ce6550da63603","feeddefdd0a2fdae6bfd8d3ce6550da63603","feeddefdd0a2fdae6bfd8d3cf16913d948018c2d04","fff5ebfee6cefdd0a2fdae6bfd8d3cf16913d948018c2d04","fff5ebfee6cefdd0a2fdae6bf\
d8d3cf16913d94801a636037f2704").map(oe),Gv=Oe(Fg);var Uv=ri(jt(300,.5,0),jt(-240,.5,1)),Kv=ri(jt(-100,.75,.35),jt(80,1.5,.8)),Yv=ri(jt(260,.75,.35),jt(80,1.5,.8)),jv=jt();var qv=yr(),Zv=Math.PI/3,Jv=Math.PI*2/3;function oi(e){var t=e.length;return function(n){return e[Math.max(0,Math.min(t-1,Math.floor(n*t)))]}}var Xv=oi(oe("44015444025645045745055946075a46085c460a5d460b5e470d60470e6147106347116447136548146748166848176948186a481a6c481b6d481c6e481d6f481f70482071482173482374482475482576482677482878482979472a7a472c7a472d7b472e7c472f7d46307e46327e46337f463480453581453781453882443983443a83443b84433d84433e85423f854240864241864142874144874045884046883f47883f48893e49893e4a893e4c8a3d4d8a3d4e8a3c4f8a3c508b3b518b\
3b528b3a538b3a548c39558c39568c38588c38598c375a8c375b8d365c8d365d8d355e8d355f8d34608d34618d33628d33638d32648e32658e31668e31678e31688e30698e306a8e2f6b8e2f6c8e2e6d8e2e6e8e2e6f8e2d708e2d718e2c718e2c728e2c738e2b748e2b758e2a768e2a778e2a788e29798e297a8e297b8e287c8e287d8e277e8e277f8e27808e26818e26828e26828e25838e25848e25858e24868e24878e23888e23898e238a8d228b8d228c8d228d8d218e8d218f8d21908d21918c20928c20928c20938c1f948c1f958b1f968b1f978b1f988b1f998a1f9a8a1e9b8a1e9c891e9d891f9e891f9f881fa0881fa1881fa1871f\
a28720a38620a48621a58521a68522a78522a88423a98324aa8325ab8225ac8226ad8127ad8128ae8029af7f2ab07f2cb17e2db27d2eb37c2fb47c31b57b32b67a34b67935b77937b87838b9773aba763bbb753dbc743fbc7340bd7242be7144bf7046c06f48c16e4ac16d4cc26c4ec36b50c46a52c56954c56856c66758c7655ac8645cc8635ec96260ca6063cb5f65cb5e67cc5c69cd5b6ccd5a6ece5870cf5773d05675d05477d1537ad1517cd2507fd34e81d34d84d44b86d54989d5488bd6468ed64590d74393d74195d84098d83e9bd93c9dd93ba0da39a2da37a5db36a8db34aadc32addc30b0dd2fb2dd2db5de2bb8de29bade28bddf\
26c0df25c2df23c5e021c8e020cae11fcde11dd0e11cd2e21bd5e21ad8e219dae319dde318dfe318e2e418e5e419e7e419eae51aece51befe51cf1e51df4e61ef6e620f8e621fbe723fde725")),Qv=oi(oe("00000401000501010601010802010902020b02020d03030f03031204041405041606051806051a07061c08071e0907200a08220b09240c09260d0a290e0b2b100b2d110c2f120d31130d34140e36150e38160f3b180f3d19103f1a10421c10441d11471e114920114b21114e22115024125325125527125829115a2a115c2c115f2d11612f116331116533106734106936106b38106c390f6e3b0f703d0f713f0f72400f74420f\
75440f764510774710784910784a10794c117a4e117b4f127b51127c52137c54137d56147d57157e59157e5a167e5c167f5d177f5f187f601880621980641a80651a80671b80681c816a1c816b1d816d1d816e1e81701f81721f817320817521817621817822817922827b23827c23827e24828025828125818326818426818627818827818928818b29818c29818e2a81902a81912b81932b80942c80962c80982d80992d809b2e7f9c2e7f9e2f7fa02f7fa1307ea3307ea5317ea6317da8327daa337dab337cad347cae347bb0357bb2357bb3367ab5367ab73779b83779ba3878bc3978bd3977bf3a77c03a76c23b75c43c75c53c74c73d73\
c83e73ca3e72cc3f71cd4071cf4070d0416fd2426fd3436ed5446dd6456cd8456cd9466bdb476adc4869de4968df4a68e04c67e24d66e34e65e44f64e55064e75263e85362e95462ea5661eb5760ec5860ed5a5fee5b5eef5d5ef05f5ef1605df2625df2645cf3655cf4675cf4695cf56b5cf66c5cf66e5cf7705cf7725cf8745cf8765cf9785df9795df97b5dfa7d5efa7f5efa815ffb835ffb8560fb8761fc8961fc8a62fc8c63fc8e64fc9065fd9266fd9467fd9668fd9869fd9a6afd9b6bfe9d6cfe9f6dfea16efea36ffea571fea772fea973feaa74feac76feae77feb078feb27afeb47bfeb67cfeb77efeb97ffebb81febd82febf84fe\
c185fec287fec488fec68afec88cfeca8dfecc8ffecd90fecf92fed194fed395fed597fed799fed89afdda9cfddc9efddea0fde0a1fde2a3fde3a5fde5a7fde7a9fde9aafdebacfcecaefceeb0fcf0b2fcf2b4fcf4b6fcf6b8fcf7b9fcf9bbfcfbbdfcfdbf")),ex=oi(oe("00000401000501010601010802010a02020c02020e03021004031204031405041706041907051b08051d09061f0a07220b07240c08260d08290e092b10092d110a30120a32140b34150b37160b39180c3c190c3e1b0c411c0c431e0c451f0c48210c4a230c4c240c4f260c51280b53290b552b0b572d0b592f0a5b310a5c320a5e340a5f3609613809623909633b\
09643d09653e0966400a67420a68440a68450a69470b6a490b6a4a0c6b4c0c6b4d0d6c4f0d6c510e6c520e6d540f6d550f6d57106e59106e5a116e5c126e5d126e5f136e61136e62146e64156e65156e67166e69166e6a176e6c186e6d186e6f196e71196e721a6e741a6e751b6e771c6d781c6d7a1d6d7c1d6d7d1e6d7f1e6c801f6c82206c84206b85216b87216b88226a8a226a8c23698d23698f24699025689225689326679526679727669827669a28659b29649d29649f2a63a02a63a22b62a32c61a52c60a62d60a82e5fa92e5eab2f5ead305dae305cb0315bb1325ab3325ab43359b63458b73557b93556ba3655bc3754bd3853bf39\
52c03a51c13a50c33b4fc43c4ec63d4dc73e4cc83f4bca404acb4149cc4248ce4347cf4446d04545d24644d34743d44842d54a41d74b3fd84c3ed94d3dda4e3cdb503bdd513ade5238df5337e05536e15635e25734e35933e45a31e55c30e65d2fe75e2ee8602de9612bea632aeb6429eb6628ec6726ed6925ee6a24ef6c23ef6e21f06f20f1711ff1731df2741cf3761bf37819f47918f57b17f57d15f67e14f68013f78212f78410f8850ff8870ef8890cf98b0bf98c0af98e09fa9008fa9207fa9407fb9606fb9706fb9906fb9b06fb9d07fc9f07fca108fca309fca50afca60cfca80dfcaa0ffcac11fcae12fcb014fcb216fcb418fbb61a\
fbb81dfbba1ffbbc21fbbe23fac026fac228fac42afac62df9c72ff9c932f9cb35f8cd37f8cf3af7d13df7d340f6d543f6d746f5d949f5db4cf4dd4ff4df53f4e156f3e35af3e55df2e661f2e865f2ea69f1ec6df1ed71f1ef75f1f179f2f27df2f482f3f586f3f68af4f88ef5f992f6fa96f8fb9af9fc9dfafda1fcffa4")),tx=oi(oe("0d088710078813078916078a19068c1b068d1d068e20068f2206902406912605912805922a05932c05942e05952f059631059733059735049837049938049a3a049a3c049b3e049c3f049c41049d43039e44039e46039f48039f4903a04b03a14c02a14e02a25002a25102a35302a35502a45601a4\
5801a45901a55b01a55c01a65e01a66001a66100a76300a76400a76600a76700a86900a86a00a86c00a86e00a86f00a87100a87201a87401a87501a87701a87801a87a02a87b02a87d03a87e03a88004a88104a78305a78405a78606a68707a68808a68a09a58b0aa58d0ba58e0ca48f0da4910ea3920fa39410a29511a19613a19814a099159f9a169f9c179e9d189d9e199da01a9ca11b9ba21d9aa31e9aa51f99a62098a72197a82296aa2395ab2494ac2694ad2793ae2892b02991b12a90b22b8fb32c8eb42e8db52f8cb6308bb7318ab83289ba3388bb3488bc3587bd3786be3885bf3984c03a83c13b82c23c81c33d80c43e7fc5407ec6\
417dc7427cc8437bc9447aca457acb4679cc4778cc4977cd4a76ce4b75cf4c74d04d73d14e72d24f71d35171d45270d5536fd5546ed6556dd7566cd8576bd9586ada5a6ada5b69db5c68dc5d67dd5e66de5f65de6164df6263e06363e16462e26561e26660e3685fe4695ee56a5de56b5de66c5ce76e5be76f5ae87059e97158e97257ea7457eb7556eb7655ec7754ed7953ed7a52ee7b51ef7c51ef7e50f07f4ff0804ef1814df1834cf2844bf3854bf3874af48849f48948f58b47f58c46f68d45f68f44f79044f79143f79342f89441f89540f9973ff9983ef99a3efa9b3dfa9c3cfa9e3bfb9f3afba139fba238fca338fca537fca636fca8\
35fca934fdab33fdac33fdae32fdaf31fdb130fdb22ffdb42ffdb52efeb72dfeb82cfeba2cfebb2bfebd2afebe2afec029fdc229fdc328fdc527fdc627fdc827fdca26fdcb26fccd25fcce25fcd025fcd225fbd324fbd524fbd724fad824fada24f9dc24f9dd25f8df25f8e125f7e225f7e425f6e626f6e826f5e926f5eb27f4ed27f3ee27f3f027f2f227f1f426f1f525f0f724f0f921"));var Nd=0,Dd=1,ai=2,Qs=253,Fd=254,Zo=255;function Hg(e){let t=e.length>1e5?101:1,n=te(0,Math.ceil(e.length/t)).map(a=>e[a*t]??0).filter(a=>a>0&&a<1/0).sort((a,i)=>a-i),r=a=>Math.log10(n[Math.floor(a*n.length)]??1),o=Math.floor(r(.01));return n.length>0?[o,Math.max(o+1,Math.ceil(r(.99)))]:void 0}function Hd({values:e,steps:t}){let n=Hg(e),[r,o]=n??[0,1],a=(Qs-ai)/(o-r),i=new Uint8Array(e.length);for(let s=0;s<e.length;s++){let c=e[s]??-1;c>0&&c<1/0?i[s]=Math.min(Qs,ai+Math.max(0,(Math.log10(c)-r)*
a)):i[s]=c<0?Nd:c===0?Dd:c>0?Fd:Zo}return{columns:t.length,cells:i,decades:n}}var Id=(e,t)=>$d(t?1-.85*e:.1+.9*e);function Ig(e){let t=new OffscreenCanvas(Zo+1,1).getContext("2d");if(!t)return new Uint32Array;let n={[Nd]:we("unknown"),[Dd]:we("zero"),[Fd]:we("infinite"),[Zo]:we("nan")};for(let r of te(0,Zo+1))t.fillStyle=n[r]??Id((r-ai)/(Qs-ai),e),t.fillRect(r,0,1,1);return new Uint32Array(t.getImageData(0,0,Zo+1,1).data.buffer)}function Vg({columns:e,cells:t},n,r,o){let a=new Uint8Array(r*o),i=Uint32Array.
from(te(0,e),s=>s*r/e);return n.forEach((s,c)=>{let u=Math.floor(c*o/n.length)*r;for(let p=0;p<e;p++){let m=u+(i[p]??0);a[m]=Math.max(a[m]??0,t[s*e+p]??0)}}),a}function el(e){let{shades:t,rows:n}=e,r=zt(null),o=kn(),a=ee(()=>Ig(o),[o]),i=Math.max(0,Math.min(t.columns,Math.floor(e.width))),s=Math.min(n.length,Math.floor(e.height));Bt(()=>{if(i===0||s===0)return;let u=new ImageData(i,s),p=new Uint32Array(u.data.buffer);Vg(t,n,i,s).forEach((m,g)=>{p[g]=a[m]??0}),r.current?.getContext("2d")?.putImageData(
u,0,0)},[t,n,i,s,a]);let c={width:`${e.width}px`,height:`${e.height}px`};return l("canvas",{class:"raster",ref:r,width:i,height:s,style:c})}function Vd({decades:e,nan:t}){let n=kn(),r=te(0,9).map(o=>Id(o/8,n));return l("div",{class:"legend",children:[e&&l("span",{class:"key",children:["\u2264 1e",e[0],l("i",{class:"ramp",style:{background:`linear-gradient(to right, ${r})`}}),"\u2265 1e",e[1]]}),l(xt,{colour:"zero",children:e?"zero":"finite"}),t==="NaN"&&l(xt,{colour:"infinite",children:"infinite"}),
l(xt,{colour:"nan",children:t}),l(xt,{colour:"unknown",children:"not traced"})]})}var vr=18,Bg=72;function Jo(e,{row:t,column:n}){let r=e.values[t*e.steps.length+n]??-1;return r<0?null:r}var tl=e=>e.onlyFlags?"NaN or infinity":"NaN";function nl(e,t){let n=Jo(e,t);return n===null||!e.onlyFlags?V(n??"not traced"):Number.isFinite(n)?"finite":tl(e)}var rl=(e,t)=>`step ${e.steps[t.column]}: ${nl(e,t)}`,Bd=(e,t)=>Math.max(0,Math.min(t-1,Math.floor(e)));function zg({steps:e,left:t,width:n}){let r=Math.max(1,Math.ceil(e.length*56/Math.max(n,1)));return l("div",{class:"step-labels",children:[
l("span",{style:{left:`${t-28}px`},children:"step"}),te(0,Math.ceil(e.length/r)).map(o=>l("span",{style:{left:`${t+(o*r+.5)*n/e.length}px`},children:e[o*r]},o))]})}function zd(e){let{map:t,shades:n,rows:r,selected:o}=e,a=Dn(r.length,vr),{first:i,end:s}=a,c=ee(()=>r.slice(i,s),[r,i,s]),u=r.indexOf(o.row),p=t.steps.length,m=r.length*vr,g=Math.round(Math.min(360,a.width*.3)),b=a.width-g;Rt(()=>a.reveal(Math.max(0,u)),[o,r,a.height]);let v=(_,L)=>({row:r[Bd(_,r.length)]??o.row,column:Bd(L,p)});function x(_){
let{x:L,y:O}=_.currentTarget.getBoundingClientRect(),P=_.clientX-L-g,F=P<0?o.column:P*p/b;return v((_.clientY-O)/vr,F)}function T(_){let L=a.height/vr,O={ArrowUp:[-1,0],ArrowDown:[1,0],ArrowLeft:[0,-1],ArrowRight:[0,1],PageUp:[-L,0],PageDown:[L,0],Home:[0,-p],End:[0,p]}[_.key];if(!O)return;_.preventDefault();let[P=0,F=0]=O;e.onSelect(v(u+P,o.column+F))}function R(_){let L=x(_);_.currentTarget.title=`${t.rows[L.row]}
${rl(t,L)}`}function k(_){_.buttons===1&&a.ref.current?.scrollTo({top:_.offsetY/a.height*m-a.height/2})}let S={top:`${u*vr}px`,left:`${g+o.column*b/p}px`,width:`${b/p}px`};return l(Z,{children:[l(zg,{steps:t.steps,left:g,width:b}),l("div",{class:"heat",children:[l("div",{class:"scroller",role:"application","aria-label":"Heat map; the arrow keys choose a tensor and a step",tabIndex:0,ref:a.ref,onScroll:a.onScroll,onKeyDown:T,children:l("div",{class:"sheet",style:{height:`${m}px`},onClick:_=>e.onSelect(
x(_)),onMouseMove:R,children:[l("div",{class:"in-sight",style:{top:`${i*vr}px`},children:[l("div",{style:{width:`${g}px`},children:c.map(_=>l("div",{class:`row-name ${_===o.row?"selected":""}`,children:l("bdi",{children:t.rows[_]})},_))}),l(el,{shades:n,rows:c,width:b,height:c.length*vr})]}),u>=0&&l("div",{class:"cursor",style:S})]})}),m>a.height&&l("div",{class:"minimap","aria-hidden":"true",onMouseDown:k,onMouseMove:k,children:[l(el,{shades:n,rows:r,width:Bg,height:a.height}),l("div",{style:{top:kt(
a.top,m),height:kt(a.height,m)}})]})]})]})}function Tn({term:e,entries:t}){let[n,r]=Ro(t.length,30);return n===0?null:l("div",{children:[l("dt",{children:e}),t.slice(0,n).map((o,a)=>l("dd",{children:o},a)),r&&l("dd",{children:r})]})}function Wd(e){let{tables:t,map:n,places:r,tensor:o,column:a,step:i}=e,[s,c]=[t("tensors"),t("tensor_inputs")],[u,p]=[t("tensor_cores"),t("origin")],m=(_,L)=>ct(_,O=>O(L)===o),[g=-1]=m(s,"tensor"),b=(_,L)=>X(c,_,L),v=_=>[X(s,_,g)].filter(Boolean),x=_=>l(Ve,{onClick:()=>fe("tensors",{tensor:_,step:i}),children:_}),
T=(_,L)=>{let O=r.rowOf(L);if(O<0)return`${_}, not traced`;let P=r.tensorsOf(O).length-1;return l(Z,{children:[x(L),L!==_&&` (by way of ${_})`,": ",nl(n,{row:O,column:a}),P>0&&` (the worst of it and ${P} more)`]})},R=X(p,"tensor",0)===o&&n.mark?.column===a,k=ct(p,_=>R&&_("role")==="input").map(_=>`${X(p,"tensor",_)}: ${X(p,"elements",_)||"not traced"}`),S=r.tensorsOf(r.rowOf(o)).filter(_=>_!==o);return l(ie,{title:"Details",class:"tensor-details",action:!n.onlyFlags&&l("span",{class:"muted",children:"\
Numbers are magnitudes, as in the map."}),children:l("dl",{children:[l(Tn,{term:"tensor",entries:S.length>0?[o]:[]}),l(Tn,{term:"op type",entries:v("op_type")}),l(Tn,{term:"location",entries:v("location").map(_=>l(Ve,{onClick:()=>ir(_),children:_},_))}),l(Tn,{term:"status",entries:v("status")}),l(Tn,{term:"it read",entries:k}),l(Tn,{term:"inputs",entries:m(c,"tensor").map(_=>T(b("input",_),b("traced_tensor",_)))}),l(Tn,{term:"consumers",entries:m(c,"traced_tensor").map(_=>T(b("tensor",_),b("tens\
or",_)))}),l(Tn,{term:"cores",entries:m(u,"tensor").map(_=>{let L=X(u,"nonfinite_since_step",_),O=V(K(u,"peak")?.values[_]);return`core ${X(u,"core",_)}: peak ${O}${L&&`, bad from step ${L}`}`})}),l(Tn,{term:"in its row",entries:S.map(x)})]})})}function Gd(e,t){let[n=[],r=[]]=["tensor","index"].map(c=>K(t,c)?.values),o=te(0,xe(t)).sort((c,u)=>Number(r[c])-Number(r[u])).map(c=>String(n[c])),a=0,i=e.rows.map(c=>{let[,u=c,p="0"]=c.match(/^(.*?)(?: \(sample\))?(?: and (\d+) more)?$/s)??[],m=o[a]===u?a:o.indexOf(u);return m<0?[u]:(a=m+1+Number(p),o.slice(m,a))}),s=new Map;return i.forEach((c,u)=>{for(let p of[...c,e.rows[u]??""])s.has(p)||s.set(p,u)}),{rowOf:c=>s.get(c)??-1,tensorsOf:c=>i[c]??[]}}function Wg(e,t,n){let{ctx:r,bbox:o}=e,a=Math.max(2,o.width/t.length),i=(u,p)=>r.fillRect(e.valToPos(u,"x",!0)-p/2,o.top,p,o.height),[s,c]=[we("nan"),we("infinite")];r.save(),r.globalAlpha=.4,t.forEach((u,p)=>{u===null||Number.isFinite(u)||(r.fillStyle=Number.isNaN(u)?s:c,i(p,a))}),r.globalAlpha=.7,r.fillStyle=we("text"),i(n,devicePixelRatio),r.restore()}function Gg(e,{row:t,column:n}){let r=te(0,e.steps.length),o=r.map(m=>Jo(e,{row:t,column:m})),a=o.map(m=>Number.isFinite(m)?m:null),i=a.filter(
m=>m!==null),[s,c]=[Math.min(...i),Math.max(0,...i)],u=s>0&&c/s>100,p=u?hr(m=>`1e${m}`,{size:64,incrs:[1,2,5,10,20]}):hr(m=>V(m),{size:64});return{data:[r,u?a.map(m=>m&&Math.log10(m)):a],options:{series:[{},{stroke:we("layer-0"),width:2,points:{fill:we("layer-0")}}],scales:{x:Ga(e.steps),y:u?{}:{range:[0,c*1.1||1]}},axes:[Wa(e.steps),p],hooks:{drawAxes:[m=>Wg(m,o,n)]}}}}function Ud({map:e,spot:t}){let[n,r]=ge(),o=ga(()=>Gg(e,t),[e,t]),a=e.rows[t.row]??"",i=rl(e,{row:t.row,column:n??t.column});return l(
ie,{title:a,class:"series",action:l("output",{children:i}),children:l(Ua,{label:`${a} by step`,height:150,draw:o,onPoint:r})})}function Ug(e,t,n){let r=n.findings.find(({code:i})=>i==="first_nonfinite");if(!r)return;if(e.mark)return e.mark;let o=t.rowOf(r.subject),a=o>=0?[o]:te(0,e.rows.length);for(let i of te(0,e.steps.length)){let s=a.find(c=>!Number.isFinite(Jo(e,{row:c,column:i})??0));if(s!==void 0)return{row:s,column:i}}}function Kd(e,t){let n=e.slice(0,t).filter(r=>r===e[t]).length;return n>0?`${e[t]}.${n}`:String(e[t])}function Yd(e,t){let[n=0,r=0]=t.split(".").map(Number);return te(0,e.length).filter(a=>e[a]===n)[r]??
Math.max(0,e.findLastIndex(a=>a<=n))}function Kg(e,t,{findings:[n]}){let r=n?t.rowOf(n.subject):-1;return r<0?{row:0,column:0}:{row:r,column:Yd(e.steps,String(n?.step))}}function Yg(e){let{title:t,map:n,overview:r,tables:o}=e,a=ee(()=>Gd(n,o("tensors")),[n]),[i]=pe("tensor"),[s]=pe("step"),[c,u]=pe("filter"),[p,m]=ge(0),g=ee(()=>Hd(n),[n]),b=ee(()=>Ug(n,a,r),[n,r]),v=ee(()=>{let O=Gt(c);return te(0,n.rows.length).filter(P=>a.tensorsOf(P).some(F=>O(F.toLowerCase())))},[n,c]),x=ee(()=>{let O=a.rowOf(
i),P=b??Kg(n,a,r);return{row:O>=0?O:P.row,column:s?Yd(n.steps,s):P.column}},[n,r,i,s,b,p]),T=O=>a.tensorsOf(O).find(P=>P===i)??a.tensorsOf(O)[0]??"",R=({row:O,column:P})=>bt({tensor:T(O),step:Kd(n.steps,P)});function k(){b&&(u(""),R(b),m(p+1))}let S=r.findings.find(({code:O})=>O==="first_nonfinite")?.core??null,_=K(r.figures,"nonfinite_values")?.value===0,L=r.notes.find(({message:O})=>O.includes("heat map"));return l(Z,{children:[i&&a.rowOf(i)<0&&l("p",{role:"alert",children:["The heat map has n\
o row for ",i,"."]}),l(ie,{title:t,class:"filling",action:l(Vd,{...g,nan:tl(n)}),children:[l("div",{class:"toolbar",children:[l(Wt,{label:"Filter tensors",value:c,onInput:u}),l("output",{children:[v.length<n.rows.length&&`${V(v.length)} of `,We(n.rows.length,L?"row":"tensor"),L&&`; ${L.message}`]}),l("button",{type:"button",class:"plain",disabled:!b,onClick:k,children:b?`Jump to the first NaN or infinity${S===null?"":`, on core ${S}`}`:_?"No NaN or infinity":"This trace cannot rule out a NaN"})]}),
l(zd,{map:n,shades:g,rows:v,selected:x,onSelect:R})]}),l("div",{class:"below-heat",children:[l(Ud,{map:n,spot:x}),l(Wd,{tables:o,map:n,places:a,tensor:T(x.row),column:x.column,step:Kd(n.steps,x.column)},T(x.row))]})]})}function jd({overview:e,runs:t}){let[n]=e.heat_maps;return n?l(Me,{load:async()=>({...await xc(e.run,n),onlyFlags:n.title.includes("NaN or infinity")}),children:o=>l(Ut,{overview:e,names:["tensors","tensor_inputs","tensor_cores","origin"],children:a=>l(Yg,{title:n.title,map:o,overview:e,
tables:a})})}):l(Fe,{title:"This run has no traced tensors",command:`export TENSOR_TRACER_FLAGS="--enable=1 --trace_mode=summary --trace_dir=LOGDIR"
python train.py
tbforge convert LOGDIR`,others:{runs:t,view:"tensors"},children:"They come from tbforge.torch.trace, tbforge.jax.trace, TensorFlow's debugger, or its Tensor Tracer."})}var qt=17,Wn=190,ol={compute:["layer-0","compute"],collective:["layer-2","collective"],copy:["layer-3","copy"],input:["layer-1","input"],compile:["layer-7","compiling"],launch:["layer-5","launch"],stall:["layer-4","no device works"],scope:["unknown","layer"],call:["layer-6","step or call"]},xr=(e,[t,n],r)=>Wn+(e-t)/(n-t)*(r-Wn);function al([e,t]){let n=(t-e)/7,r=10**Math.floor(Math.log10(n)),o=r*([1,2,5].find(i=>i*r>=n)??10),a=Math.ceil(e/o);return Array.from({length:Math.floor(t/o)-a+1},(i,s)=>{
let c=(a+s)*o,u=s>0&&Math.abs(a)>50;return{time:c,label:u?`+${V(s*o,"us")}`:V(c,"us")}})}function qd(e,t,n,r,o){let a=Math.floor(o/6),i=Math.floor((a-1)/2),s=t.length<=a?t:`${t.slice(0,a-1-i)}\u2026${t.slice(-i)}`;e.fillText(s,n,r+qt/2,o)}function jg(e,t){let{pointed:n,rows:r,zoom:o,width:a,top:i}=t,s=n?.span.launch;if(!n||!s)return;let c=p=>(p+.5)*qt-i,u=[xr(s.time,o,a),c(r.findLastIndex(p=>p.lane===s.lane))];e.beginPath(),e.arc(...u,3,0,7),e.moveTo(...u),e.lineTo(xr(n.span.start,o,a),c(n.row)),
e.stroke()}function Zd(e,t){let{rows:n,top:r,width:o,height:a,zoom:i}=t,s=new Map(Object.entries(ol).map(([m,[g]])=>[m,we(g)])),[c,u,p]=[we("layer-6"),we("text"),we("line")];e.strokeStyle=u,e.fillStyle=p;for(let{time:m}of al(i))e.fillRect(xr(m,i,o),0,1,a);for(let m=Math.floor(r/qt);m*qt<r+a;m++){let{title:g="",spans:b=[],lane:v}=n[m]??{},x=m*qt-r;e.globalAlpha=1,g&&(e.fillStyle=p,e.fillRect(0,x,o,v?1:qt),e.fillStyle=u,qd(e,g,2,x,v?Wn-8:o));let T=0;for(let R=Sa(b,i[0]);R<b.length;R++){let k=b[R];
if(!k||k.start>i[1])break;let S=Math.max(xr(k.start,i,o),Wn),_=Math.min(xr(k.end,i,o),o),L=t.isFound(k.label);if(_<T&&k!==t.pointed?.span)continue;let O=Math.max(_-S-.5,.75);L&&(T=S+O),e.globalAlpha=L?.7:.12,e.fillStyle=s.get(k.label.kind)??c,e.fillRect(S,x+1,O,qt-2),e.globalAlpha=L?1:.35,e.fillStyle=u;let P=k.count>1?`${k.count} merged`:k.label.name;O>28&&qd(e,P,S+3,x,O-5),k===t.pointed?.span&&e.strokeRect(S,x+1,O,qt-2)}}e.globalAlpha=1,jg(e,t)}function qg({label:e,start:t,end:n,count:r,launch:o}){return[r>1?`${r} short spans, the longest ${e.name}`:e.name,V(n-t,"us"),e.kind!=="scope"&&e.scope,e.detail!==e.name&&e.detail,o&&`launched ${V(t-o.time,"us")} before`].filter(Boolean).join(" \xB7 ")}function Jd(e){let{rows:t,zoom:n,isFound:r}=e,o=Dn(t.length,qt),{width:a,height:i,top:s}=o,c=zt(null),u=zt(0),[p,m]=ge(),g=kn();Bt(()=>{let P=ss(c.current,a,i);P&&Zd(P,{rows:t,top:s,width:a,height:i,zoom:n,isFound:r,pointed:p})},[t,s,a,i,n,r,p,g]);
let[b,v]=n,x=(v-b)/(a-Wn),T=P=>b+(P-Wn)*x,R=P=>e.onZoom([b+P*x,v+P*x]),k=(P,F)=>e.onZoom([F+(b-F)*P,F+(v-F)*P]);function S(P){if(P.buttons===1){u.current+=Math.abs(P.movementX),R(-P.movementX);return}let F=Math.floor((P.offsetY+s)/qt),J=P.offsetX<Wn?[]:t[F]?.spans??[],M=J[Sa(J,T(P.offsetX-1))];M&&M.start<=T(P.offsetX+1)?M!==p?.span&&m({row:F,span:M}):m(void 0)}function _(){let P=t[p?.row??-1];u.current<4&&p&&P&&e.onOpen(p.span,P)}function L(P){let F=P.ctrlKey||P.metaKey;!F&&Math.abs(P.deltaX)<=Math.
abs(P.deltaY)||(P.preventDefault(),F?k(Math.exp(P.deltaY/300),T(P.offsetX)):R(P.deltaX))}function O(P){let F=p?Math.max(p.span.start,b):(b+v)/2;(P.key==="w"||P.key==="s")&&k(P.key==="w"?2/3:1.5,F),(P.key==="a"||P.key==="d")&&R(P.key==="a"?-100:100)}return l("section",{class:"panel",children:l(ie,{title:e.title,class:"filling",action:e.controls,children:[l("div",{class:"step-labels",children:al(n).map(({time:P,label:F})=>l("span",{style:{left:`${xr(P,n,a)}px`},children:F},P))}),l("div",{class:"sc\
roller",role:"application","aria-label":`${e.title}; W and S zoom, A and D pan`,tabIndex:0,ref:o.ref,onScroll:o.onScroll,onKeyDown:O,children:l("div",{style:{height:`${Math.max(t.length*qt,i)}px`},children:l("canvas",{ref:c,onMouseDown:()=>{u.current=0},onMouseMove:S,onWheel:L,onClick:_})})}),l("output",{children:p&&qg(p.span)})]})})}var Zg=.05;function Xd({step:e,is_typical:t,is_complete:n,length_ns:r,step_start_ns:o}){let a=[t&&"typical",!n&&"cut short"].filter(Boolean),i=V((r-o)/1e3,"us");return`${e===null?"The whole profile":`Step ${e}`} (${[i,...a].join(", ")})`}function Jg(e,t){let n=e.hosts.flatMap(r=>r.excerpts);return[...new Set(n.map(r=>r.step))].sort((r,o)=>(r??0)-(o??0)).flatMap(r=>Ao(e,r,t)[0]?.[1]??[])}function Xg(e,{step:t}){let n=Ao(e,t).length;return e.host_count>1?`, kept for ${n} of ${e.host_count} hosts`:
""}function Qg(){let{search:e="",op:t="",module:n="",kernel:r="",scope:o=""}=Ur();return ee(()=>{let a=Ma({search:e,op:t,module:n,kernel:r,scope:o}),i=new Map;return s=>(i.has(s)||i.set(s,a(s)),!!i.get(s))},[e,t,n,r,o])}var e1=(e,t)=>e.flatMap(n=>n.isPath?[]:n.spans).filter(({label:n})=>n.kind!=="scope"&&t(n)).length;function t1(e,{step:t},{label:n},r){let{name:o,kind:a,scope:i,module:s,placement:c}=n;a==="scope"?Fn(i):c||r.isPath?Oo(o,s,c):a==="stall"&&t!==null&&Ie(e,"ledger")&&fe("ledger",{step:String(
t),host:r.host})}function n1({timeline:e,overview:t}){let[n]=pe("step"),[r]=pe("beside"),[o]=pe("search"),[a]=pe("host"),[i,s]=pe("zoom"),c=ee(()=>{let[M=0,E=0]=i.split("_").map(Number);return M<E?[M,E]:void 0},[i]),u=ee(()=>Jg(e,a),[e,a]),p=M=>u.find(E=>String(E.step)===String(M)),m=u.find(M=>M.is_typical),g=t.findings.map(({step:M})=>p(M)).find(Boolean),b=p(n)??(n==="typical"?m:g)??m??u[0],v=r?p(r):m,x=[...new Set([b,v])].filter(M=>M!==void 0),T=ee(()=>x.map(M=>({excerpt:M,rows:Vc(e,M.step,a)})),
[e,b,v,a]),R=ee(()=>{let M=e.hosts.flatMap(H=>H.excerpts).filter(({step:H})=>x.some(D=>D.step===H)),E=M.map(H=>H.length_ns-H.step_start_ns);return[-Math.max(0,...M.map(H=>H.step_start_ns))/1e3,Math.max(1,...E)/1e3]},[T]),k=Qg(),S=ee(()=>T.map(({rows:M})=>o?e1(M,k):0),[T,k]),_=S.reduce((M,E)=>M+E,0),L=S.length>1&&_>0?`: ${S[0]} above, ${S[1]} below`:"";function O([M,E]){let H=Math.min(Math.max(E-M,Zg),R[1]-R[0]),D=Math.min(Math.max(M,R[0]),R[1]-H);s(`${D.toFixed(3)}_${(D+H).toFixed(3)}`)}let P=u.
map(M=>({name:String(M.step),title:Xd(M)})),F=Math.max(0,...x.map(M=>M.merged_below_ns))/1e3,J=e.hosts.reduce((M,E)=>M+E.omitted_lanes,0);return l(Z,{children:[l("div",{class:"toolbar",children:[l(vt,{label:"Step",value:String(b?.step),options:P,onChange:M=>bt({step:M,zoom:""})}),l(vt,{label:"Beside",value:v&&v!==b?String(v.step):"none",options:[{name:"none",title:"nothing"},...P],onChange:M=>bt({beside:M,zoom:""})}),l(Wt,{label:"Search spans",value:o,onInput:M=>bt({search:M,op:"",module:"",kernel:"",
scope:""})}),l("output",{children:o?`${We(_,"span")} found${L}`:"Ctrl and the wheel zoom, dragging pans, a click opens an op."}),l("button",{type:"button",class:"plain",disabled:!c,onClick:()=>s(""),children:"Reset zoom"})]}),n&&n!=="typical"&&!p(n)&&l("p",{role:"alert",children:["Step ",n," is not among the stored steps."]}),a&&b&&Ao(e,b.step,a)[0]?.[0].name!==a&&l("p",{class:"muted",children:["This step is not stored for ",a,"."]}),T.map(({excerpt:M,rows:E},H)=>l(Jd,{title:Xd(M)+Xg(e,M),rows:E,
zoom:c??R,onZoom:O,isFound:k,onOpen:(D,W)=>t1(t,M,D,W),controls:l("div",{class:"legend",children:Object.values(H===0?ol:{}).map(([D,W])=>l(xt,{colour:D,children:W},W))})},M.step)),l("p",{class:"muted",children:["This is an extract of ",We(u.length,"step"),e.hosts.length<e.host_count&&` on ${e.hosts.length} of ${e.host_count} hosts`,J>0&&`, without ${We(J,"lane")}`,"."," ",F>0&&`Spans under ${V(F,"us")} are merged. `,e.hosts.length>1&&"Each host counts from its own step's start. ","For all of it \
in Perfetto, run ",l("code",{children:"tbforge trace DUMP -o trace.json.gz"})," on one host's dump. This was read from ",l("code",{children:t.location}),"."]})]})}function Qd({overview:e,runs:t}){let n=e.timeline;return n?l(Me,{load:()=>rr(e.run,n),children:r=>l(n1,{timeline:r,overview:e})}):l(Fe,{title:"This run has no timeline",command:"tbforge convert LOGDIR",others:{runs:t,view:"timeline"},children:"Profiles get one when they are converted. If an earlier tbforge wrote this run, convert it ag\
ain."})}var il={name:"overview",title:"Overview",key:"1",View:Iu},sl=[il,{name:"timeline",title:"Timeline",key:"7",View:Qd},{name:"ledger",title:"Ledger",key:"l",View:lf},{name:"scopes",title:"Scopes",key:"3",View:Xu},{name:"roofline",title:"Roofline",key:"8",View:Bu},{name:"memory",title:"Memory",key:"9",View:Fu},{name:"hosts",title:"Hosts",key:"0",View:af},{name:"functions",title:"tf.functions",key:"2",View:tf},{name:"tensors",title:"Tensors",key:"5",View:jd},{name:"tables",title:"Tables",key:"4",View:Qu},
{name:"compare",title:"Compare",key:"6",View:Fc},{name:"details",title:"Details",View:Qc}],tp=new Nn(void 0);function ep(e){if(e.target.matches("input, select")||e.ctrlKey||e.metaKey||e.altKey)return;let n=sl.find(({key:r})=>r===e.key);n&&fe(n.name),e.key==="/"&&(e.preventDefault(),document.querySelector("main input[type=search]")?.focus())}function r1({current:e}){let t=or(tp),n=sl.filter(r=>r.name===e||r===il||r.key&&t&&Ie(t,r.name));return l("nav",{"aria-label":"Views",children:n.map(({name:r,
title:o,key:a})=>l("button",{type:"button","aria-current":r===e?"page":void 0,"aria-keyshortcuts":a,onClick:()=>a&&fe(r),children:o},r))})}function o1({view:e,...t}){return Bt(()=>tp.set(t.overview),[t.overview]),l(e.View,{...t})}async function a1(e){let t=({tables:n})=>!!K(n,"steps");return(await Wr(e.toReversed(),t,1))[0]??e[0]??""}function i1({runs:e,reload:t}){let[n]=pe("run"),[r]=pe("view"),o=sl.find(({name:i})=>i===r)??il,a=!n&&e.length>0;return Rt(()=>{let i=a;return a&&a1(e).then(s=>i&&bt(
{run:s})),()=>{i=!1}},[a,e]),a?l("p",{class:"loading",children:"Loading\u2026"}):l(Z,{children:[l("header",{children:[l(r1,{current:o.name}),l(To,{label:"Run",value:n,runs:e,onChange:Gr}),!wa&&t]}),l("main",{class:`view-${o.name}`,children:e.includes(n)?l(Me,{load:()=>_a(n),children:i=>l(o1,{view:o,overview:i,runs:e},o.name)},n):l(Fe,{title:n?`There is no run ${n}`:"Nothing has been converted yet",command:"tbforge convert LOGDIR",children:"Convert the profiles and traces in the log directory, gi\
ve TensorBoard a few seconds to find them, and press Reload."})})]})}function np(){let[e,t]=ge(0);Rt(()=>(document.addEventListener("keydown",ep),()=>document.removeEventListener("keydown",ep)),[]);let n=l("button",{type:"button",class:"plain",onClick:()=>t(e+1),children:"Reload"});return l("div",{class:"app",children:l(Me,{load:_c,remedy:n,children:r=>l(i1,{runs:r,reload:n})},e)})}var rp=`/* In a narrow window, what stood side by side stands one above the other. */
@media (max-width: 800px) {
  header {
    padding-bottom: 6px;
  }

  header nav {
    flex-basis: 100%;
  }

  header nav button {
    height: 34px;
  }

  header .runs {
    margin-left: 10px;
  }

  main {
    padding: 10px 8px;
  }

  .findings li,
  .opportunities li {
    flex-wrap: wrap;
    gap: 4px 12px;
    justify-content: space-between;
  }

  .findings li div,
  .opportunities div {
    flex-basis: 100%;
    order: 1;
  }

  .opportunities b {
    flex-basis: auto;
  }

  .view-tables,
  .below-heat {
    flex-direction: column;
  }

  .view-tables nav {
    display: flex;
    width: auto;
  }

  .view-tables nav button {
    width: auto;
    white-space: nowrap;
  }

  .below-heat .card {
    flex: none;
    height: auto;
  }

  .tree-row {
    grid-template-columns: 1fr 76px 76px 64px;
  }

  .tree-row button {
    right: 220px;
  }
}
`;var op=`:root {
  color-scheme: light;
  --page: #f5f6f8;
  --card: #ffffff;
  --line: #e2e5ea;
  --text: #1d232b;
  --muted: #616b79;
  --accent: #e8710a;
  --link: #1a63c7;
  --hover: #00000009;
  --bar: #3b7dd826;
  --error: #c5221f;
  --warning: #a15c00;
  --info: #1a63c7;
  --down: #18753a;
  --frame-light: 80%;
  --frame-colour: 70%;
  --nan: #d93a3a;
  --infinite: #fda028;
  --zero: #fbfdf6;
  --unknown: #d3d5d9;
  --layer-0: #3b7dd8;
  --layer-1: #f2a032;
  --layer-2: #3aa876;
  --layer-3: #9a6fd0;
  --layer-4: #dd5450;
  --layer-5: #58c0d0;
  --layer-6: #b9c0ca;
  --layer-7: #f3d97a;
  --layer-8: #e48fc0;
  --layer-9: #a0764b;
  --layer-10: #4a5568;
}

:root[data-theme="dark"] {
  color-scheme: dark;
  --page: #252629;
  --card: #303135;
  --line: #45474d;
  --text: #e8eaed;
  --muted: #a6adb7;
  --link: #8ab4f8;
  --hover: #ffffff0d;
  --bar: #6ba3f038;
  --error: #f28b82;
  --warning: #fdc663;
  --info: #8ab4f8;
  --down: #81c995;
  --frame-light: 34%;
  --frame-colour: 42%;
  --nan: #ee3d3d;
  --zero: #141c2b;
  --unknown: #55575d;
  --layer-0: #5b97e8;
  --layer-6: #6f7682;
  --layer-10: #d5dae2;
}

* {
  box-sizing: border-box;
}

body {
  margin: 0;
  background: var(--page);
  color: var(--text);
  font:
    13px / 1.45 Roboto,
    "Helvetica Neue",
    Arial,
    sans-serif;
}

h1,
h2,
p,
dl,
dd,
ul {
  margin: 0;
  padding: 0;
}

h1 {
  font-size: 17px;
  font-weight: 500;
  overflow-wrap: anywhere;
}

hgroup p {
  font-size: 14px;
  overflow-wrap: anywhere;
}

h2 {
  font-size: 14px;
  font-weight: 600;
}

code,
pre {
  font-family: "Roboto Mono", ui-monospace, monospace;
  font-size: 12px;
}

button,
input,
select {
  color: inherit;
  font: inherit;
}

button {
  padding: 0;
  border: 0;
  background: none;
  cursor: pointer;
}

input,
select,
button.plain {
  height: 30px;
  padding: 0 10px;
  border: 1px solid var(--line);
  border-radius: 5px;
  background: var(--card);
  white-space: nowrap;
}

button:disabled {
  opacity: 0.5;
  cursor: default;
}

button.link {
  color: var(--link);
  white-space: nowrap;
}

button.link:hover {
  text-decoration: underline;
}

button.plain:enabled:hover,
nav button:hover {
  background: var(--hover);
}

:focus-visible {
  outline: 2px solid var(--link);
  outline-offset: -2px;
}

.muted,
.loading {
  color: var(--muted);
}

.app {
  display: flex;
  flex-direction: column;
  height: 100vh;
}

header {
  display: flex;
  flex-wrap: wrap;
  gap: 0 10px;
  align-items: center;
  padding: 0 16px 0 4px;
  border-bottom: 1px solid var(--line);
  background: var(--card);
}

header nav {
  display: flex;
  flex: 1 1 auto;
  flex-wrap: wrap;
  white-space: nowrap;
}

header nav button {
  height: 44px;
  padding: 0 10px;
  color: var(--muted);
  font-size: 14px;
}

header nav button[aria-current] {
  box-shadow: inset 0 -3px var(--accent);
  color: var(--text);
}

main {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 12px;
  min-height: 0;
  padding: 14px 16px;
  overflow: auto;
}

main > * {
  flex: none;
}
`;var ap=`.card {
  display: flex;
  flex-direction: column;
  gap: 8px;
  min-width: 0;
  padding: 12px 14px;
  border: 1px solid var(--line);
  border-radius: 7px;
  background: var(--card);
}

.card.filling {
  flex: 1 1 0;
  min-height: 320px;
}

.card.failures {
  border-color: var(--error);
}

.card-head {
  display: flex;
  flex-wrap: wrap;
  gap: 2px 16px;
  justify-content: space-between;
}

.card-head h2 {
  overflow-wrap: anywhere;
}

.toolbar {
  display: flex;
  flex-wrap: wrap;
  gap: 8px 12px;
  align-items: center;
}

.toolbar output {
  flex: 1 1 220px;
  min-width: 0;
  overflow: hidden;
  text-overflow: ellipsis;
  color: var(--muted);
  white-space: nowrap;
}

.choice span {
  margin-right: 6px;
  color: var(--muted);
}

.choice select {
  max-width: max(36vw, 260px);
}

.empty {
  display: grid;
  gap: 10px;
  justify-items: start;
  max-width: 720px;
  margin: 12vh auto 0;
  overflow-wrap: anywhere;
}

.empty h2 {
  font-size: 17px;
}

.empty pre {
  width: 100%;
  margin: 0;
  padding: 12px 14px;
  border: 1px solid var(--line);
  border-radius: 7px;
  background: var(--card);
  white-space: pre-wrap;
}

.legend {
  display: flex;
  flex-wrap: wrap;
  gap: 2px 14px;
  color: var(--muted);
  font-size: 12px;
}

.key {
  display: inline-flex;
  gap: 5px;
  align-items: center;
}

.key i {
  width: 11px;
  height: 11px;
  border-radius: 2px;
  box-shadow: 0 0 0 1px var(--line);
}

.key i.ramp {
  width: 110px;
}

.plot {
  contain: size;
}

.findings {
  border: 1px solid var(--line);
  border-radius: 7px;
  background: var(--card);
}

.findings li {
  display: flex;
  gap: 12px;
  align-items: baseline;
  padding: 8px 14px;
  overflow-wrap: anywhere;
}

.findings li + li {
  border-top: 1px solid var(--line);
}

.findings li div {
  flex: 1;
}

.findings .error {
  --severity: var(--error);
}

.findings .warning {
  --severity: var(--warning);
}

.severity {
  width: 70px;
  border-radius: 9px;
  background: color-mix(in srgb, currentcolor 13%, transparent);
  color: var(--severity, var(--info));
  font-size: 11px;
  font-weight: 600;
  line-height: 18px;
  text-align: center;
}

.advice {
  color: var(--muted);
}

table {
  width: 100%;
  border-spacing: 0;
  font-variant-numeric: tabular-nums;
}

th,
td {
  height: 28px;
  padding: 0 10px;
  overflow: hidden;
  border-bottom: 1px solid var(--line);
  text-align: right;
  text-overflow: ellipsis;
  white-space: nowrap;
}

th {
  background: var(--card);
  color: var(--muted);
  font-weight: 500;
}

.text {
  max-width: max(26vw, 240px);
  text-align: left;
}

.up {
  color: var(--error);
}

.down {
  color: var(--down);
}

.bar {
  background: linear-gradient(var(--bar), var(--bar)) right / var(--share) 20px no-repeat;
}

tbody tr:hover,
.tree-row:not(.heading):hover {
  background: var(--hover);
}

.small-table {
  overflow-x: auto;
}

.data-table {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 8px;
  min-height: 0;
}

.data-table table {
  table-layout: fixed;
}

.data-table th {
  position: sticky;
  top: 0;
}

th:not([aria-sort="none"]) button {
  color: var(--text);
}

th[aria-sort="ascending"] button::after {
  content: " \u2191" / "";
}

th[aria-sort="descending"] button::after {
  content: " \u2193" / "";
}

.scroller {
  flex: 1 1 0;
  min-width: 0;
  overflow: auto;
  overflow-anchor: none;
}

.card.filling.tall {
  min-height: 480px;
}

.runs {
  white-space: nowrap;
}

.runs input {
  width: 96px;
  margin-right: 4px;
}

.runs select {
  max-width: max(22vw, 200px);
}

.links {
  display: flex;
  gap: 14px;
}

.cut {
  display: flex;
  white-space: pre;
}

.whole {
  display: block;
}

.whole,
.cut :first-child {
  overflow: hidden;
  text-overflow: ellipsis;
}

td button.link {
  max-width: 100%;
  text-align: inherit;
  vertical-align: middle;
}

tr.marked td {
  background-color: var(--bar);
  font-weight: 600;
}

.listing {
  margin: 0;
  overflow-x: auto;
}

.listing.wrapped {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}

.listing .marked {
  background: var(--bar);
}
`;var ip=`.view-timeline .panel {
  display: flex;
  flex: 1 1 0;
  min-height: 220px;
}

.panel .card.filling {
  gap: 4px;
  min-height: 0;
  padding-block: 8px 4px;
}

.panel .step-labels {
  flex: none;
  margin-bottom: 0;
  overflow: hidden;
  white-space: nowrap;
}

.panel .scroller {
  overflow-x: hidden;
  scrollbar-gutter: stable;
}

.panel canvas {
  position: sticky;
  top: 0;
  display: block;
}

.panel output {
  flex: none;
  height: 19px;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
`;var sp=`.figures {
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
}

.figures div {
  display: grid;
  flex: 1 1 128px;
  align-content: space-between;
  max-width: 280px;
  padding: 8px 12px;
  border: 1px solid var(--line);
  border-radius: 7px;
  background: var(--card);
}

.figures dt {
  color: var(--muted);
  font-size: 12px;
}

.figures dd {
  font-size: 18px;
  white-space: nowrap;
}

.cards {
  display: flex;
  flex-wrap: wrap;
  gap: 12px;
}

.cards .card {
  flex: 1 1 max(440px, 40%);
}

.cards .card.wide {
  flex-basis: 900px;
}

.notes {
  padding-left: 18px;
  color: var(--muted);
  overflow-wrap: anywhere;
}

.modes td:last-child {
  width: 45%;
}

.stack {
  display: flex;
  height: 16px;
}

.stack i {
  min-width: 1px;
}

.view-tables {
  flex-direction: row;
}

.view-tables nav {
  width: 220px;
  overflow-y: auto;
}

.view-tables nav button {
  display: flex;
  gap: 8px;
  justify-content: space-between;
  width: 100%;
  padding: 6px 10px;
  border-radius: 5px;
  text-align: left;
}

.view-tables nav button[aria-current] {
  background: var(--bar);
}

.flame {
  max-height: 42vh;
  overflow: hidden auto;
}

.flame div {
  position: relative;
}

.flame button {
  position: absolute;
  height: 23px;
  overflow: hidden;
  border-right: 1px solid var(--card);
  border-radius: 3px;
  background: hsl(var(--hue) var(--frame-colour) var(--frame-light));
  font-size: 12px;
  text-align: left;
  text-indent: 5px;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.flame button.narrow {
  font-size: 0;
}

.flame button span {
  opacity: 0.7;
}

.flame button:hover {
  filter: brightness(1.08);
}

.flame button.faint {
  background: var(--line);
  color: var(--muted);
}

.tree > div {
  position: relative;
}

.tree-row {
  display: grid;
  grid-template-columns: 1fr 110px 110px 22%;
  width: 100%;
  height: 28px;
  line-height: 28px;
  text-align: right;
  font-variant-numeric: tabular-nums;
}

.tree-row span {
  padding: 0 10px;
}

.tree-row.heading {
  margin-bottom: -8px;
  overflow: hidden;
  border-bottom: 1px solid var(--line);
  color: var(--muted);
}

.tree-row.heading,
.tree,
.heat .scroller {
  scrollbar-gutter: stable;
}

.tree .tree-row {
  position: absolute;
  cursor: pointer;
}

.tree-row .name {
  padding-left: calc(var(--level, 0) * 16px);
  overflow: hidden;
  text-align: left;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.tree-row .name::before {
  display: inline-block;
  width: 16px;
  color: var(--muted);
  content: "";
}

[aria-expanded="true"] .name::before {
  content: "\u25BE" / "";
}

[aria-expanded="false"] .name::before {
  content: "\u25B8" / "";
}

.tree-row.match .name {
  font-weight: 700;
}

.tree:focus [aria-selected="true"] {
  background: var(--bar);
}

.step-labels {
  position: relative;
  height: 16px;
  margin-bottom: -6px;
  color: var(--muted);
  font-size: 11px;
}

.step-labels span {
  position: absolute;
  transform: translateX(-50%);
}

.heat {
  display: flex;
  flex: 1 1 0;
  gap: 8px;
  min-height: 0;
}

.sheet {
  position: relative;
  overflow: hidden;
  cursor: crosshair;
}

.in-sight {
  position: absolute;
  display: flex;
}

/* The end of a tensor's name tells most, so its start is what gets cut. */
.row-name {
  height: 18px;
  padding-right: 8px;
  overflow: hidden;
  color: var(--muted);
  direction: rtl;
  font-size: 12px;
  line-height: 18px;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.row-name.selected {
  background: var(--bar);
  color: var(--text);
}

.raster {
  display: block;
  image-rendering: pixelated;
}

.cursor {
  position: absolute;
  min-width: 2px;
  height: 18px;
  box-shadow:
    0 0 0 2px var(--text),
    inset 0 0 0 1px var(--card);
}

.minimap {
  position: relative;
  overflow: hidden;
  cursor: ns-resize;
}

.minimap div {
  position: absolute;
  width: 100%;
  min-height: 6px;
  border: 2px solid var(--text);
  pointer-events: none;
}

.tree-row button {
  position: absolute;
  right: calc(22% + 230px);
  visibility: hidden;
}

.tree-row button::after {
  content: "ops \u2192";
}

.tree-row:hover button,
.tree-row[aria-selected="true"] button {
  visibility: visible;
}

.opportunities {
  display: grid;
  gap: 8px;
  margin: 0;
  padding: 0;
}

.opportunities li {
  display: flex;
  gap: 14px;
  align-items: start;
  overflow-wrap: anywhere;
}

.opportunities div {
  flex: 1;
}

.opportunities b {
  flex: 0 0 170px;
  background-position: left;
}

.facts div {
  display: flex;
  gap: 12px;
  overflow-wrap: anywhere;
}

.facts dt {
  flex: 0 0 80px;
  color: var(--muted);
}

.facts button.link,
.opportunities p button.link,
.tensor-details button.link {
  text-align: left;
  white-space: normal;
}

.graph {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 0.8fr) minmax(0, 1fr);
  align-items: start;
}

.side {
  display: flex;
}

.side div {
  flex: 1;
  min-width: 0;
}

.side svg {
  flex: none;
  fill: none;
  stroke: var(--muted);
}

.side:last-child {
  flex-direction: row-reverse;
}

.side:last-child svg {
  transform: scaleX(-1);
}

.node {
  display: grid;
  width: 100%;
  height: 44px;
  margin-bottom: 6px;
  padding: 3px 8px;
  border: 1px solid var(--line);
  border-radius: 5px;
  text-align: left;
}

.node > * {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.node:enabled b {
  color: var(--link);
}

button.node:disabled {
  border-color: var(--accent);
  opacity: 1;
}

.below-heat {
  display: flex;
  gap: 12px;
}

.below-heat .card {
  flex: 1 1 0;
  height: 204px;
}

.tensor-details {
  overflow: auto;
  overflow-wrap: anywhere;
}

.tensor-details dl,
.tensor-details dl div {
  display: grid;
  grid-column: 1 / -1;
  grid-template-columns: 80px 1fr;
}

.tensor-details dt {
  grid-column: 1;
  color: var(--muted);
}

.tensor-details dd {
  grid-column: 2;
}
`;function d1(){let e=document.createElement("style");e.textContent=Jl+op+ap+sp+ip+rp,document.head.append(e),document.documentElement.lang="en",rf(),Sc(),Zl(l(np,{}),document.body.appendChild(document.createElement("div")))}wa&&(pc(),d1());export{d1 as render};
