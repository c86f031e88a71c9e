// Built from plugin_meta/frontend. LICENSES.txt covers the libraries in here.
var he,rs,zd,Pn,ai,qo,os,Wo,as,li,ii,Bd,io=Symbol.for("pv"),jo={},Zo=[],Gd=/^m(i|n|o|s|text|space)$/,is=Array.isArray,ls=Zo.slice,Zn=Object.assign;function jn(e){e&&e.parentNode&&e.remove()}function Uo(e,t,n,r,o){var a={type:e,props:t,key:n,ref:r,__k:null,__:null,__b:0,__e:null,__c:null,constructor:io,__v:o||++rs,__i:-1,__u:0};return!o&&he.vnode&&he.vnode(a),a}function Q(e){return e.children}function Yo(e,t){this.props=e,this.context=t,this.__g=0}function Jn(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!="function"||e.props.__P)return null}return e.__&&Jn(e.__,e.__i+1)}function ts(e){(8&e.__g||(e.__g|=8,Pn.push(e),qo++))&&ai==he.debounceRendering||((ai=he.debounceRendering)||queueMicrotask)(ss)}function ss(){try{for(var e,t,n,r,o,a,i,l=1;Pn.length;)if(he.__k&&he.__k(),Pn.length>l&&Pn.sort(os),e=Pn.shift(),
l=Pn.length,e&&8&e.__g&&(o=e.__P)&&(r=(t=e.__v).__e,a=[],i=[],(n=Zn({constructor:io},t)).__v=t.__v+1,he.vnode&&he.vnode(n),si(o,n,t,e.__n,o.namespaceURI,32&t.__u?[r]:null,a,r||Jn(t),32&t.__u,i),n.__v=t.__v,n.__.__k[n.__i]=n,ds(a,n,i),t.__=t.__e=null,n.__e!=r))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,n.__k.some(function(c){return c&&(n.__e=c.__e)})}finally{(qo=Pn.length)&&(ai||queueMicrotask)(ss)}}function fs(e,t,n,r,o,a,i,l,c,u,p){var h,g,_,x,M,C,P,w=r.__k||Zo;for(is(t)||(t=[t]),c=Wd(n,t,w,
c,C=t.length),h=0;h<C;h++)(_=n.__k[h])!=null&&(g=~_.__i&&w[_.__i]||jo,_.__i=h,P=si(e,_,g,o,a,i,l,c,u,p),x=_.__e,(g.ref!=_.ref||8&g.__u)&&(g.ref&&fi(g.ref,null,_,g),_.ref&&p.push(_.ref,_.__c||x,_)),M=M||x,!(4&_.__u)||_.__v&&c&&c==g.__e&&typeof _.type=="function"?typeof _.type=="function"&&P!==void 0?c=P:x&&(c=x.nextSibling):c=cs(_,c,e,!g.__v),g.__&&(g.__=g.__e=null),_.__u&=-21);return n.__e=M,c}function Wd(e,t,n,r,o){var a,i,l,c,u,p,h,g,_,x=n.length,M=x,C=0,P=0,w=e.__k=Array(o);for(a=0;a<o;a++)(i=
t[a])!=null&&typeof i!="boolean"&&typeof i!="function"?(typeof i!="object"||i.constructor===String?i=w[a]=Uo(null,i):is(i)?i=w[a]=Uo(Q,{children:i}):i.constructor===io&&i.__b?i=w[a]=Uo(i.type,i.props,i.key,i.ref,i.__v):w[a]=i,c=a+C,i.__=e,i.__b=e.__b+1,l=null,~(u=i.__i=Ud(i,n,c,M))&&(M--,(l=n[u])&&(l.__u|=2)),l&&l.__v?(i.__u|=16,u==c-1?C--:u==c+1?C++:u!=c&&(u>c?C--:C++,P=1)):(~u||(o>x?C--:o<x&&C++),typeof i.type!="function"&&(i.__u|=4))):w[a]=null;if(P){for(p=[],h=[],a=0;a<o;a++)if((i=w[a])&&16&
i.__u){for(C=0,g=p.length;C<g;)p[_=C+g>>1]<i.__i?C=_+1:g=_;p[C]=i.__i,h[a]=C+1}for(C=p.length;a--;)h[a]&&(h[a]==C?C--:w[a].__u|=4)}if(M)for(a=0;a<x;a++)!(l=n[a])||2&l.__u||(l.__e==r&&(r=Jn(l)),ci(l,l));return r}function cs(e,t,n,r){var o,a,i,l,c;if(typeof e.type=="function"){if(e.props.__P)return t;if(o=e.__k)for(a=0;a<o.length;a++)(i=o[a])&&(i.__=e,t=cs(i,t,n,!1));return t}for(t&&!t.parentNode&&(t=Jn(e))&&!t.parentNode&&(t=null),l=e.__e,c=t;c&&c.nodeType==8;)c=c.nextSibling;for(l!=c&&(!r&&n.moveBefore&&
l.parentNode?n.moveBefore(l,t):n.insertBefore(l,t||null)),t=l;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function Ud(e,t,n,r){var o,a=e.key,i=e.type,l=t[n],c=l&&!(2&l.__u);if(l===null&&a==null||c&&a==l.key&&i==l.type)return n;if(r>(c?1:0)){for(o=n-1;o>=0;o--)if((l=t[o])&&!(2&l.__u)&&a==l.key&&i==l.type)return o;for(o=n+1;o<t.length;o++)if((l=t[o])&&!(2&l.__u)&&a==l.key&&i==l.type)return o}return-1}function ns(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function Go(e,t,n,r,o){var a,i;if(t=="style")if(typeof n=="string")e.style.cssText=n;else{if(typeof r=="string"&&(e.style.cssText=r=""),
r)for(t in r)n&&t in n||ns(e.style,t);if(n)for(t in n)r&&n[t]===r[t]||ns(e.style,t,n[t])}else if(t[0]=="o"&&t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof r=="function"||(i=ii[t]||(ii[t]=Yd(t)),(e.__a||(e.__a={}))[t]=li,a=t!=(t=t.replace(as,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),n?e.addEventListener(t,i,a):e.removeEventListener(t,i,a));else{if(o=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="heigh\
t"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function Yd(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[Wo]==null)t[Wo]=li++;else if(t[Wo]<this.__a[e])return;return n(he.event?he.event(t):t)}}}function si(e,t,n,r,o,a,i,l,c,u){var p,h,g,_,x,M,C,P,w,T,y,A,
k,$,F,R,D,L,W=t.type;if(t.constructor!==io)return null;128&n.__u&&(c=32&n.__u,p=n.__c.__z)&&(t.__u|=c,h=a=[],p.nodeType==8?l=Ko(p,a):a.push(p),l=a[0]||l),(p=he.__b)&&p(t);e:if(typeof W=="function"){g=i.length;try{if(P=t.props,w=(p=W.prototype)&&p.render,T=(p=W.contextType)&&r[p.__c],y=p?T?T.props.value:p.__:r,(_=n.__c)?(t.__c=_,2&_.__g&&(_.__g|=1)):(w?t.__c=_=new W(P,y):(t.__c=_=new Yo(P,y),_.constructor=W,_.render=qd),T&&T.sub(_),_.state||(_.state={}),_.__n=r,_.__g|=8,_.__h=[],_.__k=[]),w&&(_.__s||
(_.__s=_.state),W.getDerivedStateFromProps&&(_.__s==_.state&&(_.__s=Zn({},_.__s)),Zn(_.__s,W.getDerivedStateFromProps(P,_.__s)))),x=_.props,M=_.state,_.__v=t,n.__c){if(P!==x&&w&&!W.getDerivedStateFromProps&&_.componentWillReceiveProps&&_.componentWillReceiveProps(P,y),t.__v==n.__v&&!(8&_.__g)||!(4&_.__g)&&_.shouldComponentUpdate&&_.shouldComponentUpdate(P,_.__s,y)===!1){t.__v!=n.__v&&(_.props=P,_.state=_.__s,_.__g&=-9),t.__e=n.__e,t.__k=n.__k,t.__k.some(function(H){H&&(H.__=t)}),Zo.push.apply(_.
__h,_.__k),_.__k=[],_.__h.length&&i.push(_),l=Jn(n);break e}_.componentWillUpdate&&_.componentWillUpdate(P,_.__s,y),w&&_.componentDidUpdate&&_.__h.push(function(){_.componentDidUpdate(x,M,C)})}else w&&!W.getDerivedStateFromProps&&_.componentWillMount&&_.componentWillMount(),w&&_.componentDidMount&&_.__h.push(_.componentDidMount);_.context=y,_.props=P,_.__P=e,_.__g&=-5,A=he.__r,k=w?1:25;do _.__g&=-9,A&&A(t),p=_.render(_.props,_.state=_.__s,_.context);while(8&_.__g&&--k);w&&(Zo.push.apply(_.__h,_.
__k),_.__k=[]),_.state=_.__s,_.getChildContext&&(r=Zn({},r,_.getChildContext())),w&&n.__c&&_.getSnapshotBeforeUpdate&&(C=_.getSnapshotBeforeUpdate(x,M)),$=p&&p.type===Q&&p.key==null?p.props.children:p,P.__P&&(p=l,o=(e=P.__P).namespaceURI,c=a=null,n.props&&n.props.__P!=e&&(n.__k.some(function(H){H&&ci(H,H)}),n.__k=null),l=n.__k&&Jn(n,0)),l=fs(e,$,t,n,r,o,a,i,l,c,u),P.__P&&(t.__e=null,l=p),t.__u&=-161,h&&h.some(jn),_.__h.length&&i.push(_),1&_.__g&&(_.__g&=-4)}catch(H){if(i.length=g,t.__v=null,c||a)
if(H&&H.then){if(t.__u|=128|c,a){for(~(D=a.indexOf(l||void 0))||(D=a.length);(L=a[D-1])&&L.nodeType==8;)D--;for(;D<a.length;D++)if(L=a[D])if(a[D]=null,F){if(L==R)break}else{if(L.nodeType!=8)break;L.data.startsWith("$s")&&(R=Ko(F=L))}}if(!F){for(;l&&l.nodeType==8&&l.nextSibling;)l=l.nextSibling;F=l}(p=Ko(F=t.__c.__z||(t.__c.__z=F)))?(t.__e=F,l=p):t.__e=l,l=l&&l.nextSibling}else a&&a.some(jn);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(J){J&&(J.__=t)}),H&&H.then||us(t),(p=n.__c)&&
p.__v!=t&&((t.__c=p).__v=t),he.__e(H,t,n)}}else l=t.__e=Kd(n.__e,t,n,r,o,a,i,c,u,e);return(p=he.diffed)&&p(t),l}function Ko(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==8){if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function us(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(us))}function ds(e,t,n){for(var r=0;r<n.length;)fi(n[r++],n[r++],n[r++]);he.__c&&he.__c(t,e),e.some(function(o){try{e=o.__h,o.
__h=[],e.some(function(a){a.call(o)})}catch(a){he.__e(a,o.__v)}})}function Kd(e,t,n,r,o,a,i,l,c,u){var p,h,g,_,x,M,C,P,w=n.props||jo,T=t.props,y=t.type;if(y=="svg"?o="http://www.w3.org/2000/svg":y=="math"?o="http://www.w3.org/1998/Math/MathML":o||(o="http://www.w3.org/1999/xhtml"),a){for(p=0;p<a.length;p++)if((x=a[p])&&(y?x.localName==y:x.nodeType==3)){e=x,a[p]=null;break}}if(!e){if(P=u.ownerDocument||document,!y)return P.createTextNode(T);e=P.createElementNS(o,y,T.is?T:u),l&&(he.__m&&he.__m(t,a),
l=!1),a=null}if(y){if(u=y=="template"&&e.content||e,a=y=="textarea"&&T.defaultValue!=null?null:a&&ls.call(u.childNodes),!l&&a)for(w={},p=0;p<e.attributes.length;p++)w[(x=e.attributes[p]).name]=x.value;for(p in w)x=w[p],p=="dangerouslySetInnerHTML"?g=x:p=="children"||p in T||p=="value"&&"defaultValue"in T||p=="checked"&&"defaultChecked"in T||Go(e,p,null,x,o);for(p in T)x=T[p],p=="children"?_=x:p=="dangerouslySetInnerHTML"?h=x:p=="value"?M=x:p=="checked"?C=x:l&&typeof x!="function"||w[p]===x||Go(e,
p,x,w[p],o);h?(l||g&&(h.__html==g.__html||h.__html==e.innerHTML)||(e.innerHTML=h.__html),t.__k=[]):(g&&(e.textContent=""),(y=="foreignObject"||o=="http://www.w3.org/1998/Math/MathML"&&Gd.test(y))&&(o="http://www.w3.org/1999/xhtml"),fs(u,_,t,n,r,o,a,i,a?a[0]:n.__k&&Jn(n,0),l,c),a&&a.some(jn)),l&&y!="textarea"||(p="value",y=="progress"&&M==null?e.removeAttribute(p):M==null||M===e[p]&&(y!="progress"||M)||Go(e,p,M,w[p],o),p="checked",C!=null&&C!=e[p]&&Go(e,p,C,w[p],o))}else w===T||l&&e.data==T||(e.data=
T);return e}function fi(e,t,n,r){try{typeof e=="function"?t?t.__x=e(t)||1:r&&(r=r.__c||r.__e)&&(t=r.__x)&&(r.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(o){he.__e(o,n)}}function ci(e,t,n){var r,o,a,i;if(he.unmount&&he.unmount(e),!(r=e.ref)||r.current&&r.current!=e.__e||fi(r,null,t,e),r=e.__c){if(r.componentWillUnmount)try{r.componentWillUnmount()}catch(l){he.__e(l,t)}r.__P=r.__n=null}if(r=e.__k)for(i=0;i<r.length;i++)r[i]&&ci(r[i],t,typeof e.type!="function"||n&&!e.props.__P);n||
((r=e.__c)&&(r=r.__z)&&(o=Ko(r,a=[]))&&(r==e.__e&&a.some(jn),jn(o),jn(r)),jn(e.__e)),e.__e=e.__c=e.__=null}function qd(e,t,n){return this.constructor(e,n)}function ps(e,t){var n,r,o,a;he.__&&he.__(e,t),t.nodeType==9&&(t=t.documentElement),r=(n=e&&32&e.__u)?null:t.__k,t.__k=Uo(Q,{children:[e]}),o=[],a=[],si(t,t.__k,r||jo,jo,t.namespaceURI,r?null:t.firstChild?ls.call(t.childNodes):null,o,r?r.__e:t.firstChild,n,a),ds(o,t.__k,a),t.__k.props.children=null}he={__e:function(e,t,n,r){for(var o,a,i;t=t.__;)if((o=t.__c)&&(t=o.__v)&&!(1&o.__g)){o.__g|=4;try{if((i=(a=o.constructor)&&a.getDerivedStateFromError)&&o.setState(a.getDerivedStateFromError(e)),o.componentDidCatch&&(o.componentDidCatch(e,r||{}),i=1),i&&8&o.__g)return void(o.__g|=2)}catch(l){e=l}}throw qo=0,e}},rs=0,zd=function(e){return e!=null&&e.constructor===io},Yo.prototype.setState=function(e,t){var n=this.__s;n&&n!=this.state||(n=this.__s=Zn({},this.state)),typeof e=="function"&&(e=e(Zn({},
n),this.props)),e&&(Zn(n,e),this.__v&&(t&&this.__k.push(t),ts(this)))},Yo.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),ts(this))},Yo.prototype.render=Q,Pn=[],qo=0,os=function(e,t){return e.__v.__b-t.__v.__b},Wo=Symbol(),as=/(PointerCapture)$|Capture$/i,li=0,ii={},Bd=0;var hs='.uplot, .uplot *, .uplot *::before, .uplot *::after {box-sizing: border-box;}.uplot {font-family: system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, "Noto Sans", sans-serif, "Apple Color Emoji", "Segoe UI Emoji", "Segoe UI Symbol", "Noto Color Emoji";line-height: 1.5;width: min-content;}.u-title {text-align: center;font-size: 18px;font-weight: bold;}.u-wrap {position: relative;user-select: none;}.u-over, .u-under {position: absolute;}.u-under {overflow: hidden;}.uplot\
 canvas {display: block;position: relative;width: 100%;height: 100%;}.u-axis {position: absolute;}.u-legend {font-size: 14px;margin: auto;text-align: center;}.u-inline {display: block;}.u-inline * {display: inline-block;}.u-inline tr {margin-right: 16px;}.u-legend th {font-weight: 600;}.u-legend th > * {vertical-align: middle;display: inline-block;}.u-legend .u-marker {width: 1em;height: 1em;margin-right: 4px;background-clip: padding-box !important;}.u-inline.u-live th::after {content: ":";verti\
cal-align: middle;}.u-inline:not(.u-live) .u-value {display: none;}.u-series > * {padding: 4px;}.u-series th {cursor: pointer;}.u-legend .u-off > * {opacity: 0.3;}.u-select {background: rgba(0,0,0,0.07);position: absolute;pointer-events: none;}.u-cursor-x, .u-cursor-y {position: absolute;left: 0;top: 0;pointer-events: none;will-change: transform;}.u-hz .u-cursor-x, .u-vt .u-cursor-y {height: 100%;border-right: 1px dashed #607D8B;}.u-hz .u-cursor-y, .u-vt .u-cursor-x {width: 100%;border-bottom: 1\
px dashed #607D8B;}.u-cursor-pt {position: absolute;top: 0;left: 0;border-radius: 50%;border: 0 solid;pointer-events: none;will-change: transform;/*this has to be !important since we set inline "background" shorthand */background-clip: padding-box !important;}.u-axis.u-off, .u-select.u-off, .u-cursor-x.u-off, .u-cursor-y.u-off, .u-cursor-pt.u-off {display: none;}';var xs,dt,ms,ui=Object.is,so=0,ks=[],Jo=[],tt=he,bs=tt.__r,gs=tt.diffed,_s=tt.__c,ys=tt.unmount;function fo(e){var t=xs++;tt.__h&&tt.__h(dt,t,so||e),so=0;var n=dt.__H||(dt.__H={__:[],__h:[]});return n.__[t]||(n.__[t]={})}function me(e){return so=1,Zd(Cs,e)}function Zd(e,t,n){var r,o=fo(2);return o.t=e,o.__c||(o.__=[n?n(t):Cs(void 0,t),function(a){var i=(o.__N||o.__)[0],l=o.t(i,a);ui(i,l)||(o.__N=[l,o.__[1]],o.__c.setState({}))}],o.__c=dt,dt.__f||(dt.__f=!0,dt.shouldComponentUpdate=(r=dt.shouldComponentUpdate,
function(a,i,l){var c=this.__H;if(!c)return!0;var u=!1,p=this.props!=a;if(c.__.some(function(g){g.__N&&(u=!0,ui(g.__[0],g.__N[0])||(p=!0))}),r){var h=r.call(this,a,i,l);return u?h||p:h}return!u||p}))),o.__}function gt(e,t){var n=fo(3);!tt.__s&&pi(n.__H,t)&&(n.__P=!0,n.__=e,n.u=t,dt.__H.__h.push(n))}function En(e,t){var n=fo(4);!tt.__s&&pi(n.__H,t)&&(n.__P=!1,n.__=e,n.u=t,dt.__h.push(n))}function Dt(e){return so=5,re(function(){return{current:e}},[])}function re(e,t){var n=fo(7);return pi(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function Xo(e,t){return so=8,re(function(){return e},t)}function Ss(e){var t=fo(10),n=me();return t.__=e,dt.componentDidCatch||(dt.componentDidCatch=function(r,o){t.__&&t.__(r,o),n[1](r)}),[n[0],function(){return n[1]()}]}function Ms(e){for(var t,n=[],r=function(){try{lo(t)}catch(o){e?tt.__e(o,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw o},n.push(t))}};t=Jo.shift();)r();Jo=n}function Jd(){var e;do for(Ms(1);e=ks.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(lo),t.__h.some(di),t.__h=[]}catch(n){t.__h=[],tt.__e(n,e.__v)}}while(Jo.length)}tt.__k=Ms,tt.__r=function(e){bs&&bs(e);var t=e.__c,n=t.__H;n&&(dt==t?t.__h=[]:(n.__h.some(lo),n.__h.some(di)),n.__h=[],n.__.some(function(r){r.__N&&(r.__=r.__N),r.u=r.__N=void 0})),
dt=t,xs=0},tt.diffed=function(e){gs&&gs(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&vs(ks.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),dt=null},tt.__c=function(e,t){t.some(function(n){try{n.__h.some(lo),n.__h=n.__h.filter(function(r){return!r.__||di(r)})}catch(r){n.__h=[function(){throw r}]}}),_s&&_s(e,t)},tt.unmount=function(e){ys&&ys(e);var t,n,r=e.__c;r&&r.__H&&(r.__H.__.some(function(o){try{if(o.__P&&o.__c){if(n===void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}o.__P=
n,vs(Jo.push(o))}else lo(o)}catch(a){t=a}}),r.__H=void 0,t&&tt.__e(t,r.__v))};var ws=typeof requestAnimationFrame=="function";function Xd(e){var t=function(){clearTimeout(n),ws&&cancelAnimationFrame(r),setTimeout(e)},n=setTimeout(t,35),r=ws&&requestAnimationFrame(t)}function vs(e){e!=1&&ms==tt.requestAnimationFrame||((ms=tt.requestAnimationFrame)||Xd)(Jd)}function lo(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function di(e){e.__c=e.__()}function pi(e,t){return!e||e.length!=t.length||
t.some(function(n,r){return!ui(n,e[r])})}function Cs(e,t){return typeof t=="function"?t(e):t}var Qd={ops:["placement","module","name"],steps:["host","step"],tensors:["tensor","trace_point"],tf_functions:["function","mode"],hlo_instructions:["computation","name"],hlo_computations:["computation"]},ep={collective_bound:{table:"ops"},copy_bound:{table:"ops"},host_bound:{table:"kernels"},input_bound:{table:"input_pipeline"},recompilation:{table:"compilations"},retracing:{table:"tf_functions"},slow_step:{table:"steps",sort_by:"duration_us"},straggler:{table:"hosts"},time_between_steps:{table:"\
steps",sort_by:"gap_us"}};function tp({name:e,columns:t}){let n=t.filter(r=>r.is_text||r.unit==="identifier"&&r.name!=="index");return Qd[e]??n.map(r=>r.name)}function Ts(e){let[t="",...n]=e.subtitle.split(". "),r=({code:o,subject:a})=>e.heat_maps.length>0&&a?{tensor:a}:ep[o]??null;return{...e,measured:t,headline:n.join(". "),findings:e.findings.map(o=>({...o,evidence:r(o)})),tables:e.tables.map(o=>({...o,keys:tp(o)}))}}var np=1;async function hi(e){let t=await fetch(e);if(t.status===404)throw new Error("TensorBoard has not loaded this part yet. Reload.");if(t.status===409)throw new Error(await t.text());if(!t.ok)throw new Error(`TensorBoard answered with status ${t.status}.`);return t}var Ps=(e,{tag:t,crc32:n})=>hi(`blob?${new URLSearchParams({run:e,tag:t,crc32:String(n??"")})}`);function Es(e){if(e!==np)throw new Error("A later tbforge wrote this run. Upgrade the tbforge package to see it.")}async function As({
body:e}){let t=await new Response(e?.pipeThrough(new DecompressionStream("gzip"))).text(),n=JSON.parse(t);return Es(n.version),n}var co=async(e,t)=>As(await Ps(e,t));function Rs(e){return typeof e=="string"?Number(e.replace("inf","Infinity")):e}function mi(e){for(let t of e)t.is_text||(t.values=t.values.map(Rs));return e}var Ls=async()=>(await hi("runs")).json();async function Qo(e){let t=await co(e,{tag:"tbforge/overview"});for(let n of t.figures)n.value=Rs(n.value);for(let n of t.tables)mi(n.columns);
return{..."measured"in t?t:Ts(t),run:e}}async function Os(e,t){let n=await As(await hi(`compare?${new URLSearchParams({base:e,run:t})}`));for(let r of n.tables)mi(r.columns);return n}async function at(e,t){return mi((await co(e,t)).columns)}var $s=(e,t)=>co(e,t);async function Ns(e,t){let r=await(await Ps(e,t)).arrayBuffer(),o=new DataView(r);Es(o.getUint32(4,!0));let a=o.getUint32(8,!0);return{...JSON.parse(new TextDecoder().decode(new Uint8Array(r,12,a))),values:new Float32Array(r,12+a)}}var Ue=e=>e[0]?.
values.length??0,j=(e,t)=>e.find(n=>n.name===t),Ye=(e,t,n)=>String(j(e,t)?.values[n]??""),le=(e,t)=>Array.from({length:Math.max(0,t-e)},(n,r)=>e+r);var An=class{constructor(t){this.value=t}value;listeners=new Set;set(t){this.value=t;for(let n of this.listeners)n(t)}listen(t){return this.listeners.add(t),()=>this.listeners.delete(t)}};function Lr(e){let[,t]=me(e.value);return En(()=>e.listen(t),[e]),e.value}function uo(e){let[t,n]=me({width:0,height:0});return gt(()=>{let r=e.current;if(!r)return;let o=new ResizeObserver(()=>n({width:r.clientWidth,height:r.clientHeight}));return o.observe(r),()=>o.disconnect()},[e]),t}function Rn(e,t){let r=Dt(
null),{width:o,height:a}=uo(r),[i,l]=me(0),c=Math.ceil(a/t)+12,u=Math.max(0,Math.min(Math.floor(i/t)-6,e-c)),p=Math.min(e,u+c);function h(_){let x=r.current;if(!x)return;let M=_*t-x.scrollTop;M>=0&&M+t<=x.clientHeight||(x.scrollTop=(_+.5)*t-x.clientHeight/2)}return{ref:r,onScroll:()=>l(r.current?.scrollTop??0),reveal:h,first:u,end:p,top:i,width:o,height:a}}var ea="tbforge.",Ln=new An({}),Xn,Fs=()=>parent.location.hash.slice(1).split("&").filter(Boolean);function Ds(){clearTimeout(Xn),Xn=void 0;let e=new URLSearchParams(Fs().filter(t=>t.startsWith(ea)).join("&"));Ln.set(Object.fromEntries([...e].map(([t,n])=>[t.slice(ea.length),n])))}function bi(e=!1){clearTimeout(Xn),Xn=void 0;let t=Fs().filter(o=>!o.startsWith(ea)),n=Object.entries(Ln.value).filter(([,o])=>o!=="").map(([o,a])=>`${ea}${o}=${encodeURIComponent(a)}`),r=new URL(parent.location.href);
r.hash=[...t,...n].join("&"),e&&r.href!==parent.location.href?parent.history.pushState(parent.history.state,"",r):parent.history.replaceState(parent.history.state,"",r)}function Hs(){Ds(),parent.addEventListener("hashchange",Ds)}function rp(e){Ln.set(e),clearTimeout(Xn),Xn=window.setTimeout(()=>bi(),100)}var mn=e=>rp({...Ln.value,...e});function Vs(e){Xn!==void 0&&bi(),Ln.set(e),bi(!0)}var Ae=(e,t={})=>Vs({run:Ln.value.run??"",view:e,...t});function ta(e){let{view:t="",table:n=""}=Ln.value;Vs(t===
"details"?{run:e}:{run:e,view:t,table:n})}function se(e){return[Lr(Ln)[e]??"",t=>mn({[e]:t})]}var Is=e=>t=>!!j(t.tables,e),gi=({y_unit:e})=>e==="bytes",op={functions:Is("tf_functions"),scopes:({trees:e})=>e.some(t=>t.node_count!==0),tables:({tables:e})=>e.length>0,tensors:({heat_maps:e})=>e.length>0,timeline:({timeline:e})=>!!e,roofline:({rooflines:e})=>!!(e?.[0]?.bytes_per_s&&e[0].roofs.length>0),memory:e=>e.charts.some(gi)||Is("buffers")(e),hosts:({tables:e})=>(j(e,"hosts")?.row_count??0)>1},Ft=(e,t)=>op[t]?.(e)??!0;var ap=Symbol.for("pv"),ip=0;function f(e,t,n,r,o,a){t||(t={});var i,l,c=t;if("ref"in c&&typeof e!="function")for(l in c={},t)l=="ref"?i=t[l]:c[l]=t[l];var u={type:e,props:c,key:n,ref:i,__k:null,__:null,__b:0,__e:null,__c:null,constructor:ap,__v:--ip,__i:-1,__u:0};return(o||a)&&(u.__source=o,u.__self=a),he.vnode&&he.vnode(u),u}function we(e){let[t]=me(()=>e.load),[n,r]=me(),[o]=Ss();if(gt(()=>{t().then(i=>r({value:i}),i=>r({error:i}))},[t]),!n)return f("p",{class:"loading",children:"Loading\u2026"});if("value"in n&&!o)return f(Q,{children:e.children(n.value)});let a="error"in n?n.error:o;return f("div",{class:"empty",role:"alert",children:[f("h2",{children:"This cannot be shown"}),f("p",{children:a instanceof Error?a.message:String(a)}),e.remedy]})}function _t(e){return f("button",{type:"button",class:"link",onClick:e.
onClick,children:e.children})}async function lp(e,t){let[n,r]=[100,5],o=[];for(let a of t.slice(-n).reverse()){let i=await Qo(a).catch(()=>{});if(i&&Ft(i,e)&&o.push(a)===r)break}return o}function He(e){let{others:t}=e;return f("div",{class:"empty",children:[f("h2",{children:e.title}),f("p",{children:e.children}),f("pre",{children:e.command}),t&&f(we,{load:()=>lp(t.view,t.runs),children:n=>[n.length>0&&f("p",{children:"These runs have this view:"},""),...n.map(r=>f(_t,{onClick:()=>ta(r),children:r},
r))]})]})}function bn(e){let t=e.options.map(n=>typeof n=="string"?{name:n,title:n}:n);return f("label",{class:"choice",children:[f("span",{children:e.label}),f("select",{"aria-label":e.label,value:e.value,onChange:n=>e.onChange(n.currentTarget.value),children:t.map(({name:n,title:r})=>f("option",{value:n,children:r},n))})]})}function Ht(e){return f("input",{type:"search","aria-label":e.label,placeholder:e.label,spellcheck:!1,value:e.value,onInput:t=>e.onInput(t.currentTarget.value)})}function fe(e){
return f("section",{class:`card ${e.class??""}`,"aria-label":e.title,children:[f("div",{class:"card-head",children:[f("h2",{title:e.title,children:e.title}),e.action]}),e.children]})}function yt(e){return f("span",{class:"key",children:[f("i",{style:{background:`var(--${e.colour})`}}),e.children]})}var _i=["","k","M","G","T","P","E"],zs=new Intl.NumberFormat("en-US",{maximumFractionDigits:0});function yi(e){let t=Math.abs(e);return t>=1e9||t!==0&&t<.001?e.toExponential(2):t>=99.95||Number.isInteger(e)?zs.format(e):e.toPrecision(3)}function po(e,t,n,r){let o=0,a=e;for(;Math.abs(a)>=999.5&&o+1<n.length;o++)a/=t;return`${yi(a)} ${n[o]}${r}`}function sp(e){let t=Math.abs(e);return t>0&&t<.05?e>0?"<0.1%":">-0.1%":`${e.toFixed(t>0&&t<9.95||t>99&&t<100?1:0)}%`}var fp={none:yi,identifier:e=>e.toFixed(
0),us:e=>po(Math.abs(e)<5e-7?0:e,1e3,["\xB5","m",""],"s"),bytes:e=>po(e,1024,["","Ki","Mi","Gi","Ti","Pi"],"B"),percent:sp,flops:e=>po(e,1e3,_i,"FLOP"),flops_per_s:e=>po(e,1e3,_i,"FLOP/s"),bytes_per_s:e=>po(e,1e3,_i,"B/s")},ho=e=>String(e).replace("Infinity","inf").toLowerCase();function G(e,t="none"){return e==null?"\u2013":typeof e=="boolean"?e?"yes":"no":typeof e=="string"?e:Number.isFinite(e)?(fp[t]??yi)(e):ho(e)}var Bs=(e,t)=>G(e,t).replace(/^(?=[1-9]|0\.)/,"+"),Ie=(e,t)=>`${zs.format(e)} ${t}${e===
1?"":"s"}`,Gs=e=>e.replace(/[^.]$/,"$&."),wt=(e,t)=>`${t>0?100*e/t:0}%`;function Vt(e){let t=e.toLowerCase().split(/\s+/).filter(Boolean);return n=>t.every(r=>n.includes(r))}var cp=8;function Ws(e){let[,t="",n=e]=e.match(/^(.*?)\/?(?:tbforge\/)?([^/]*)$/)??[];return[t||".",n]}function mo(e){let[t,n]=me(""),r=Vt(t),o=new Map;for(let a of e.runs){if(a!==e.value&&!r(a.toLowerCase()))continue;let[i]=Ws(a);o.set(i,[...o.get(i)??[],a])}return f("span",{class:"choice runs",children:[f("span",{children:e.label}),e.runs.length>cp&&f(Ht,{label:"Find runs",value:t,onInput:n}),f("select",{"aria-label":e.label,title:e.value,value:e.value,onChange:a=>e.onChange(a.currentTarget.value),
children:[...o].map(([a,i])=>f("optgroup",{label:a,children:i.map(l=>f("option",{value:l,children:Ws(l).join(" \xB7 ")},l))},a))})]})}var On=e=>Ae("details",{scope:e}),bo=(e,t,n="")=>Ae("details",{op:e,module:t,placement:n}),Or=({timeline:e},t)=>t!==null&&!!e?.steps.some(n=>n.step===t),up={ops:"name",kernels:"op",collectives:"name"};function $n(e,t,n){let r=!!j(e.tables,"ops");return(o,a)=>{let i=o.values[a],l=c=>Ye(n,c,a);if(!(i==null||i==="")){if(o.name===up[t]&&r)return()=>bo(String(i),l("module"),l("placement"));if(o.name==="scope"&&r)return()=>On(String(i));if(o.name==="name"&&t==="kernel_totals")return()=>Ae("tables",{table:"\
kernels",filter:String(i)});if(["tensor","traced_tensor"].includes(o.name)&&e.heat_maps.length>0)return()=>Ae("tensors",{tensor:String(i)});if(o.name==="step"&&Or(e,Number(i)))return()=>Ae("timeline",{step:String(i)})}}}var dp=2;function pp({finding:e,overview:t}){let n=(p,h,g={})=>f(_t,{onClick:()=>Ae(h,g),children:[p," \u2192"]}),{tensor:r,table:o,row:a}=e.evidence??{},i=String(e.step??"");if(r&&t.heat_maps.length>0)return n("Heat map","tensors",{tensor:r,step:i});let l=j(t.tables,o??""),c=e.evidence?.sort_by&&typeof a!="number"?`-${e.evidence.sort_by}`:"",u={tf_functions:"functions",hosts:"hosts",buffers:"memory"}[o??""];return f("span",{class:"links",children:[Or(t,e.step)&&n("Timeline","timeline",{step:i}),
l&&(u&&Ft(t,u)?n(l.title,u):n(l.title,"tables",{table:l.name,sort:c,row:String(a??"")}))]})}function wi({text:e}){return f("p",{class:"advice",children:e.split("`").map((t,n)=>n%2?f("code",{children:t},t):t)})}function ln({findings:e,overview:t}){let[n,r]=me(!1),o=new Map,a=e.filter(({code:i})=>{let l=o.get(i)??0;return o.set(i,l+1),n||l<dp});return e.length===0?null:f("ul",{class:"findings","aria-label":"Findings",children:[a.map((i,l)=>f("li",{class:i.severity,children:[f("span",{class:"severi\
ty",children:i.severity}),f("div",{children:[f("p",{children:i.message}),i.advice&&i.advice!==a[l-1]?.advice&&f(wi,{text:i.advice})]}),t&&f(pp,{finding:i,overview:t})]},i.message)),a.length<e.length&&f("li",{children:f("button",{type:"button",class:"link",onClick:()=>r(!0),children:["Show ",Ie(e.length-a.length,"similar finding")]})})]})}var hp=new Intl.Collator("en",{numeric:!0});function Us(e){let t=e.filter(n=>n.is_text||n.unit==="identifier");return le(0,Ue(e)).map(n=>t.map(r=>r.values[n]??"").join(`
`).toLowerCase())}function Ys(e,t){let{values:n}=e,r=e.is_text?mp(n):n.map(a=>Number.isNaN(a)?1/0:Number(a)),o=t?-1:1;return le(0,n.length).sort((a,i)=>+(n[a]===null)-+(n[i]===null)||o*((r[a]??0)-(r[i]??0))||a-i)}function Ks(e){let t=({values:r})=>r.length>2&&r[0]!==r.at(-1)&&r.every((o,a)=>o!==null&&(a===0||Number(o)<=Number(r[a-1]))),n=e.filter(r=>["us","bytes"].includes(r.unit)&&t(r));return n.find(r=>r.name==="self_us")??n[0]}function mp(e){let t=[...new Set(e)].sort((r,o)=>hp.compare(String(
r),String(o))),n=new Map(t.map((r,o)=>[r,o]));return e.map(r=>n.get(r)??0)}function bp(e){if(typeof e=="number")return ho(e);let t=String(e??"").replace(/^[=+\-@\t\r]/,"'$&");return/[",\r\n]/.test(t)?`"${t.replaceAll('"','""')}"`:t}function qs(e,t,n){let r=[t.map(a=>a.name),...n.map(a=>t.map(i=>i.values[a]??null))].map(a=>`${a.map(bp).join(",")}
`),o=document.createElement("a");o.href=URL.createObjectURL(new Blob(r,{type:"text/csv"})),o.download=`${e}.csv`,o.click(),setTimeout(()=>URL.revokeObjectURL(o.href),6e4)}var vi=28,gp=480;function js(e,t){let r=t&&!t.is_text&&t.unit!=="identifier"?t:e.find(a=>a.is_change)??j(e,"self_us")??j(e,"duration_us")??e.find(a=>a.unit==="us"&&a.name!=="start_us"),o=0;for(let a of r?.values??[])typeof a=="number"&&Number.isFinite(a)&&(o=Math.max(o,Math.abs(a)));return{column:r,most:o}}var Zs=e=>e.filter(t=>t.values.some(n=>n!==null));function _p({text:e}){return e.length<=28?f(Q,{children:e}):f("span",{class:"cut",children:[f("span",{children:e.slice(0,-14)}),f("span",{children:e.
slice(-14)})]})}function yp({column:e,row:t,bars:n,links:r}){let o=e.values[t],a=r?.(e,t),i=p=>a?f(_t,{onClick:a,children:p}):p;if(typeof o!="number"){let p=G(o);return f("td",{class:`${e.is_text?"text":""} ${o===null?"muted":""}`,title:p,children:i(f(_p,{text:p}))})}let l=o>0?"up":o<0?"down":"",c=Number.isFinite(o)?e.coloured?.[t]?l:"":"up",u=e===n.column&&Number.isFinite(o);return f("td",{class:`${c} ${u?"bar":""}`,style:u?{"--share":wt(Math.abs(o),n.most)}:void 0,title:ho(o),children:i(e.is_change?
Bs(o,e.unit):G(o,e.unit))})}function Js({columns:e,isMarked:t,...n}){return f("tr",{class:t?"marked":void 0,children:e.map(r=>f(yp,{column:r,...n},r.name))})}function $r(e){let t=Zs(e.columns).filter(r=>!r.is_detail),n=js(t);return f("div",{class:"small-table",children:[f("table",{children:[f("thead",{children:f("tr",{children:t.map(r=>f("th",{class:r.is_text?"text":"",children:r.label},r.name))})}),f("tbody",{children:[le(0,Ue(t)).map(r=>f(Js,{columns:t,row:r,bars:n,links:e.links},r))," "]})," "]}),
" "]})}function Xs(e){let t=e.values.slice(0,500).map(r=>G(r,e.unit).length),n=Math.max(e.label.length+2,...t);return Math.min(n*7+24,e.is_detail?260:380)}function wp(e,t){let n=0,r=e.filter(i=>{if(!i.is_text)return!1;let l=n>gp&&i.name!=="name";return n+=Xs(i),l}),o=e.filter(i=>!r.includes(i)),a=o.findIndex(i=>i.name==="name");return t&&!t.is_change&&a>=0&&o.indexOf(t)>a&&o.splice(a+1,0,...o.splice(o.indexOf(t),1)),[...o,...r]}function vp(e){let{name:t,label:n,is_text:r}=e.column,o=r?[t,`-${t}`,
""]:[`-${t}`,t,""],a=e.sort===t?"ascending":e.sort===`-${t}`?"descending":"none",i=a==="none"?o[0]:o[o.indexOf(e.sort)+1];return f("th",{class:r?"text":"","aria-sort":e.isGivenOrder?"descending":a,children:f("button",{type:"button",title:`Sort by ${n}`,onClick:()=>e.setSort(i??""),children:n})})}function sn(e){let[t,n]=se("sort"),[r,o]=se("filter"),a=Ue(e.columns),[i]=se("row"),l=re(()=>Ks(e.columns),[e.columns]),c=re(()=>wp(Zs(e.columns),l),[e.columns,l]),u=re(()=>c.map(Xs),[c]),p=re(()=>Us(c),
[c]),h=j(c,t.replace(/^-/,"")),g=re(()=>js(c,h),[c,h]),_=re(()=>h?Ys(h,t.startsWith("-")):le(0,a),[h,t,a]),x=re(()=>{let k=Vt(r);return _.filter($=>k(p[$]??""))},[_,p,r]),{ref:M,onScroll:C,first:P,end:w,reveal:T,height:y}=Rn(x.length,vi);gt(()=>{i&&y>0&&T(x.indexOf(Number(i))+1)},[i,y>0]);let A=k=>$=>{M.current?.scrollTo({top:0}),k($)};return f("div",{class:"data-table",children:[f("div",{class:"toolbar",children:[e.controls,f(Ht,{label:"Filter rows",value:r,onInput:A(o)}),f("output",{children:[
x.length<a&&`${G(x.length)} of `,Ie(a,"row")]}),f("button",{type:"button",class:"plain",onClick:()=>qs(e.name,e.columns,x),children:"Download CSV"})]}),f("div",{class:"scroller",ref:M,onScroll:C,children:[f("div",{style:{height:`${(x.length+1)*vi+2}px`},children:[f("div",{style:{height:`${P*vi}px`}}),f("table",{style:{minWidth:`${u.reduce((k,$)=>k+$,0)}px`},children:[f("colgroup",{children:c.map((k,$)=>f("col",{style:{width:`${u[$]}px`}},k.name))}),f("thead",{children:f("tr",{children:c.map(k=>f(
vp,{column:k,isGivenOrder:!h&&k===l,sort:t,setSort:A(n)},k.name))})}),f("tbody",{children:[x.slice(P,w).map(k=>f(Js,{columns:c,row:k,bars:g,links:e.links,isMarked:i===String(k)},k))," "]})," "]})," "]})," "]})]})}function Qs({name:e,columns:t}){let n=j(t,"significant")?.values,r=e!=="figure_changes"&&n;return t.map(o=>/^delta|^change_/.test(o.name)?{...o,is_change:!0,...r?{coloured:n}:{}}:o)}var xp=(e,t)=>j(e,t)??j(e,`${t.replace(/^tf_|s$/g,"")}_changes`);function kp({diff:e}){let[t]=se("table"),n=j(e.tables,"figure_changes"),r=e.tables.filter(a=>a!==n),o=[t,"ops","tensors"].map(a=>xp(r,a)).find(Boolean)??r[0];return f(Q,{children:[f(ln,{findings:e.findings}),n&&f(fe,{title:n.title,children:f($r,{columns:Qs(
n)})}),o&&f(fe,{title:"Changes",class:"filling tall",children:[f("p",{class:"muted",children:o.description}),f(sn,{name:o.name,columns:Qs(o),controls:f(bn,{label:"Table",value:o.name,options:r,onChange:a=>mn({table:a,sort:"",filter:""})})},o.name)]}),e.notes.map(({message:a})=>f("p",{class:"muted",children:["Note: ",a]},a))]})}function Sp(e,{run:t,kind:n}){let r=e.filter(o=>o!==t&&o.split("/").at(-1)?.startsWith(n));return r.findLast(o=>o<t)??r[0]}function ef({overview:e,runs:t}){let[n,r]=se("ba\
se"),o=t.includes(n)?n:Sp(t,e);return o?f(Q,{children:[f("div",{class:"toolbar",children:[f(mo,{label:"Base",value:o,runs:t,onChange:r}),f("button",{type:"button",class:"plain",onClick:()=>mn({run:o,base:e.run}),children:"Swap"}),f(mo,{label:"New",value:e.run,runs:t,onChange:i=>mn({run:i,base:o})})]}),f(we,{load:()=>Os(o,e.run),children:i=>f(kp,{diff:i})},o)]}):f(He,{title:"There is no second run of this kind",command:`tbforge convert logs/before logs/after
tensorboard --logdir logs`,children:"Record the other run under the same log directory, and convert both."})}function Mp(e,t){return e.map(n=>({...n,values:t.map(r=>n.values[r]??null)}))}var go=(e,t)=>le(0,Ue(e)).filter(n=>t(r=>Ye(e,r,n)));function gn(e){let{overview:t,mostRows:n=50}=e,r=j(t.tables,e.table);return r?f(we,{load:()=>at(t.run,r),children:o=>{let a=go(o,e.keeps);if(a.length===0)return null;let i=Mp(o,a.slice(0,n)),l=e.columns.flatMap(u=>j(i,u)??[]),c=`${a.length>n?`the first ${n} of `:""}${Ie(a.length,"row")}`;return f(fe,{title:e.title,action:f("span",{class:"muted",children:c}),children:f(
$r,{columns:l.map(u=>({...u,is_detail:!1})),links:$n(t,r.name,i)})})}},r.tag):null}var tf=["name","shape","bytes","percent","kind","location"];function Cp({scope:e}){let t=e.split("/");return f(Q,{children:t.map((n,r)=>{let o=t.slice(0,r+1).join("/");return f("span",{children:[r>0&&" / ",f(_t,{onClick:()=>On(o),children:n})]},o)})})}function Tp({columns:e,row:t}){let n=e.filter(r=>(r.values[t]??null)!==null);return f(Q,{children:[f("dl",{class:"facts",children:n.filter(r=>r.is_text&&r.name!=="name").map(({name:r,label:o,values:a})=>f("div",{children:[f("dt",{children:o}),f("dd",
{children:r==="scope"?f(Cp,{scope:String(a[t])}):G(a[t])})]},r))}),f("dl",{class:"figures",children:n.filter(r=>!r.is_text).map(({name:r,label:o,values:a,unit:i})=>f("div",{children:[f("dt",{children:o}),f("dd",{children:G(a[t],i)})]},r))})]})}function nf(e){let t=j(e.overview.tables,e.table);return t?f(we,{load:()=>at(e.overview.run,t),children:n=>{let[r]=go(n,e.keeps);return r===void 0?f("p",{class:"muted",children:["The ",t.name," table has no such row."]}):f(Tp,{columns:n,row:r})}},t.tag):null}
function rf({overview:e,kind:t,name:n}){return f("div",{class:"card-head",children:[f("h1",{children:[f("span",{class:"muted",children:t})," ",n]}),e.timeline&&f(_t,{onClick:()=>Ae("timeline",{search:n}),children:"In the timeline \u2192"})]})}function Pp({overview:e,scope:t}){let n=o=>o===t||o.startsWith(`${t}/`),r=["name","self_us","self_percent","calls","type","placement"];return f(Q,{children:[f(rf,{overview:e,kind:"Layer",name:t}),f(nf,{overview:e,table:"scopes",keeps:o=>o("scope")===t}),f(gn,
{overview:e,title:"Its own ops",table:"ops",keeps:o=>o("scope")===t,columns:[...r,"roofline_percent","location"]}),f(gn,{overview:e,title:"Layers inside it",table:"scopes",keeps:o=>o("scope").replace(/\/[^/]*$|^[^/]*$/,"")===t,columns:["scope","total_us","percent","forward_us","backward_us","matmul_flops"]}),f(gn,{overview:e,title:"Ops of the layers inside it",table:"ops",keeps:o=>o("scope").startsWith(`${t}/`),columns:[...r,"scope"]}),f(gn,{overview:e,title:"Its buffers at the peak",table:"buff\
ers",keeps:o=>n(o("scope")),columns:tf})]})}function Ep({overview:e,op:t}){let[n]=se("module"),[r]=se("placement");return f(Q,{children:[f(rf,{overview:e,kind:"Op",name:t}),f(nf,{overview:e,table:"ops",keeps:o=>o("name")===t&&o("module")===n&&(!r||o("placement")===r)}),f(gn,{overview:e,title:"Its kernels",table:"kernels",keeps:o=>o("op")===t&&o("module")===n,columns:["name","total_us","calls","grid","block","registers","occupancy_percent"]}),f(gn,{overview:e,title:"Its buffers at the peak",table:"\
buffers",keeps:o=>o("name").replace(/\{.*/,"")===t&&o("module")===n,columns:tf})]})}function of({overview:e}){let[t]=se("op"),[n]=se("scope");return t?f(Ep,{overview:e,op:t}):n?f(Pp,{overview:e,scope:n}):f(He,{title:"Nothing is chosen",command:"tbforge report LOGDIR --table ops",children:"Click a layer or an op in any other view."})}var xi=10,af=[{name:"not_traced",label:"not traced",colour:"layer-0"},{name:"concrete",label:"concrete",colour:"layer-2"},{name:"traced",label:"traced",colour:"layer-4"},{name:"eager",label:"eager",colour:"layer-1"}];function Ap(e){let t=new Map;for(let n of le(0,Ue(e))){let r=l=>j(e,l)?.values[n]??null,o=String(r("function")),a={calls:0,retraces:0,time:0,timeByMode:new Map},i=t.get(o)??{name:o,compiler:r("compiler"),...a};i.calls+=Number(r("calls")),i.retraces+=Number(r("retraces")),i.time+=Number(
r("self_us")),i.timeByMode.set(r("mode"),Number(r("self_us"))),t.set(o,i)}return[...t.values()].sort((n,r)=>r.time-n.time)}function Rp({totals:e,longest:t}){return f("div",{class:"stack",children:af.filter(({name:n})=>e.timeByMode.has(n)).map(({name:n,label:r,colour:o})=>{let a=e.timeByMode.get(n)??0,i={width:wt(a,t),background:`var(--${o})`};return f("i",{style:i,title:`${r}: ${G(a,"us")}`},n)})})}function Lp({columns:e}){let t=Ap(e),n=t.length>xi?`, for ${xi} of ${t.length} functions`:"",r=f("\
div",{class:"legend",children:af.map(({name:o,label:a,colour:i})=>f(yt,{colour:i,children:a},o))});return f(fe,{title:`Time by mode${n}`,action:r,children:f("table",{class:"modes",children:[f("thead",{children:f("tr",{children:[f("th",{class:"text",children:"function"}),f("th",{class:"text",children:"compiler"}),f("th",{children:"calls"}),f("th",{children:"retraces"}),f("th",{children:"self"}),f("th",{class:"text",children:"by mode"})]})}),f("tbody",{children:t.slice(0,xi).map(o=>f("tr",{children:[
f("td",{class:"text",title:o.name,children:o.name}),f("td",{class:"text",children:G(o.compiler)}),f("td",{children:G(o.calls)}),f("td",{class:o.retraces>0?"up":"muted",children:G(o.retraces)}),f("td",{children:G(o.time,"us")}),f("td",{children:f(Rp,{totals:o,longest:t[0]?.time??0})})]},o.name))})]})})}function lf({overview:e,runs:t}){let n=j(e.tables,"tf_functions"),r=j(e.tables,"compilations"),o=r&&f("button",{type:"button",class:"link",onClick:()=>Ae("tables",{table:"compilations"}),children:[
Ie(r.row_count,"XLA compilation")," \u2192"]});if(!n)return f(He,{title:"This run has no tf.function calls",command:`with tf.profiler.experimental.Profile(LOGDIR):
    train()
tbforge.convert(LOGDIR)`,others:{runs:t,view:"functions"},children:["They come from TensorFlow's profiler; JAX records only its compilations. ",o]});let a=["retracing","recompilation"];return f(Q,{children:[f(ln,{findings:e.findings.filter(({code:i})=>a.includes(i))}),f(we,{load:()=>at(e.run,n),children:i=>f(Q,{children:[f(Lp,{columns:i}),f(fe,{title:"Calls",class:"filling",action:o,children:[f("p",{class:"muted",children:n.description}),f(sn,{name:n.name,columns:i})]})]})})]})}var sf=new An(!1);function ff(){let e=parent.document.body,t=()=>{let n=e.classList.contains("dark-mode");document.documentElement.dataset.theme=n?"dark":"light",sf.set(n)};new MutationObserver(t).observe(e,{attributeFilter:["class"]}),t()}var _n=()=>Lr(sf),_e=e=>getComputedStyle(document.documentElement).getPropertyValue(`--${e}`).trim(),Op=9,cf=e=>`layer-${e%Op}`;function ki(e,t,n){let r=e?.getContext("2d");if(!(!e||!r||t===0))return e.width=t*devicePixelRatio,e.height=n*devicePixelRatio,e.style.width=`${t}px`,e.style.height=`${n}px`,r.scale(devicePixelRatio,devicePixelRatio),r.font=`11px ${getComputedStyle(document.body).fontFamily}`,r.textBaseline="middle",r}function na(e){let t=Dt(null),n=Dt(null),{width:r}=uo(t),o=_n();return En(()=>{let a=ki(n.current,r,e.height);a&&e.draw(a,r)},[r,e.height,o,...e.drawsAnew]),f("div",{class:"plot",style:{height:`${e.
height}px`},ref:t,children:f("canvas",{role:"img","aria-label":e.label,ref:n,onMouseMove:a=>e.onPoint(a.offsetX,a.offsetY,r),onClick:e.onClick})})}var Nr=200,_o=18,$p=400;function Np(e){let t=le(0,Ue(e)),n=c=>Number(Ye(e,"step",c)),r=[...new Set(t.map(c=>Ye(e,"host",c)))],o=[...new Set(t.map(n))].sort((c,u)=>c-u),a=new Map(r.map((c,u)=>[c,u])),i=new Map(o.map((c,u)=>[c,u])),l=new Int32Array(r.length*o.length).fill(-1);for(let c of t.toReversed()){let u=a.get(Ye(e,"host",c))??0;l[u*o.length+(i.get(n(c))??0)]=c}return{hosts:r,steps:o,cells:l}}function Dp({overview:e,columns:t}){let[n,r]=se("measure"),[o,a]=me(),{hosts:i,steps:l,cells:c}=re(()=>Np(
t),[t]),u=t.filter(w=>w.unit==="us"&&w.values.some(T=>T!==null)),p=[n,"late_us","duration_us"].map(w=>j(u,w)).find(Boolean),h=w=>p?.values[c[w]??-1]??null,g=(p?.values??[]).reduce((w,T)=>Math.max(w,Number(T)),0),_=Math.min(26,$p/i.length);function x(w,T){let y=(T-Nr)/l.length,A=Math.min(y,_)>6?1:0;w.fillStyle=_e("layer-4"),c.forEach((k,$)=>{if(k<0)return;w.globalAlpha=.07+.93*Number(h($))/(g||1);let[F,R]=[$%l.length*y,Math.floor($/l.length)*_],[D,L]=[Math.max(y-A,1),Math.max(_-A,1)];w.fillRect(Nr+
F,_o+R,D,L)}),w.globalAlpha=1,w.fillStyle=_e("muted");for(let k=0;k<i.length;k+=Math.ceil(14/_))w.fillText(i[k]??"",0,_o+(k+.5)*_,Nr-8);w.textAlign="center";for(let k=0;k<l.length;k+=Math.ceil(48/y))w.fillText(String(l[k]),Nr+(k+.5)*y,_o/2)}function M(w,T,y){let A=Math.floor((w-Nr)/(y-Nr)*l.length),k=Math.floor((T-_o)/_);A>=0&&k>=0&&k<i.length&&a(k*l.length+A)}let C=o===void 0?null:l[o%l.length]??null,P=()=>Or(e,C)&&Ae("timeline",{step:String(C)});return f(fe,{title:"Hosts by steps",children:[f(
"div",{class:"toolbar",children:[f(bn,{label:"Colour by",value:p?.name??"",options:u.map(({name:w,label:T})=>({name:w,title:T})),onChange:r}),f("output",{children:o===void 0?`The darkest is ${G(g,"us")}. A host is late by as long as the others waited for it.`:`${i[Math.floor(o/l.length)]}, step ${C}: ${G(h(o),"us")}`}),Or(e,C)&&f(_t,{onClick:P,children:"Timeline \u2192"})]}),f(na,{label:"Hosts by steps",height:Math.ceil(_o+i.length*_),draw:x,drawsAnew:[p],onPoint:M,onClick:P})]})}function uf({overview:e,
runs:t}){let[n,r]=["steps","hosts"].map(a=>j(e.tables,a));if(!r||!Ft(e,"hosts"))return f(He,{title:"This run has no hosts to compare",command:"tbforge convert LOGDIR --join",others:{runs:t,view:"hosts"},children:"Profile every process of the job. If each has its own logdir, join them."});let o=["straggler","changing_straggler","missing_hosts","unrelated_hosts"];return f(Q,{children:[f(ln,{findings:e.findings.filter(({code:a})=>o.includes(a))}),n&&f(we,{load:()=>at(e.run,n),children:a=>f(Dp,{overview:e,
columns:a})}),f(fe,{title:r.title,class:"filling",children:[f("p",{class:"muted",children:r.description}),f(we,{load:()=>at(e.run,r),children:a=>f(sn,{name:"hosts",columns:a})})]})]})}var Fp="uplot",Hp="u-hz",Vp="u-vt",Ip="u-title",zp="u-wrap",Bp="u-under",Gp="u-over",Wp="u-axis",tr="u-off",Up="u-select",Yp="u-cursor-x",Kp="u-cursor-y",qp="u-cursor-pt",jp="u-legend",Zp="u-live",Jp="u-inline",Xp="u-series",Qp="u-marker",df="u-label",e0="u-value",wo="width",vo="height";var pf="bottom",Dr="left",Si="right",zi="#000",hf=zi+"0",Mi="mousemove",mf="mousedown",Ci="mouseup",bf="mouseenter",gf="mouseleave",_f="dblclick",t0="resize",n0="scroll",yf="change",la="dppxchange",Bi="--",Gr=typeof window<"u",Ri=Gr?document:null,Hr=Gr?window:null,r0=Gr?navigator:null,be,ra;function Li(){let e=devicePixelRatio;be!=e&&(be=e,ra&&$i(yf,ra,Li),ra=matchMedia(`(min-resolution: ${be-.001}dppx) and (max-resolution: ${be+.001}dppx)`),nr(yf,ra,Li),Hr.dispatchEvent(new CustomEvent(la)))}function Tt(e,t){
if(t!=null){let n=e.classList;!n.contains(t)&&n.add(t)}}function Oi(e,t){let n=e.classList;n.contains(t)&&n.remove(t)}function Re(e,t,n){e.style[t]=n+"px"}function jt(e,t,n,r){let o=Ri.createElement(e);return t!=null&&Tt(o,t),n?.insertBefore(o,r),o}function It(e,t){return jt("div",e,t)}var wf=new WeakMap;function fn(e,t,n,r,o){let a="translate("+t+"px,"+n+"px)",i=wf.get(e);a!=i&&(e.style.transform=a,wf.set(e,a),t<0||n<0||t>r||n>o?Tt(e,tr):Oi(e,tr))}var vf=new WeakMap;function xf(e,t,n){let r=t+n,
o=vf.get(e);r!=o&&(vf.set(e,r),e.style.background=t,e.style.borderColor=n)}var kf=new WeakMap;function Sf(e,t,n,r){let o=t+""+n,a=kf.get(e);o!=a&&(kf.set(e,o),e.style.height=n+"px",e.style.width=t+"px",e.style.marginLeft=r?-t/2+"px":0,e.style.marginTop=r?-n/2+"px":0)}var Gi={passive:!0},o0={...Gi,capture:!0};function nr(e,t,n,r){t.addEventListener(e,n,r?o0:Gi)}function $i(e,t,n,r){t.removeEventListener(e,n,Gi)}Gr&&Li();function Zt(e,t,n,r){let o;n=n||0,r=r||t.length-1;let a=r<=2147483647;for(;r-
n>1;)o=a?n+r>>1:Pt((n+r)/2),t[o]<e?n=o:r=o;return e-t[n]<=t[r]-e?n:r}function Xf(e){return(n,r,o)=>{let a=-1,i=-1;for(let l=r;l<=o;l++)if(e(n[l])){a=l;break}for(let l=o;l>=r;l--)if(e(n[l])){i=l;break}return[a,i]}}var Qf=e=>e!=null,ec=e=>e!=null&&e>0,ca=Xf(Qf),a0=Xf(ec);function i0(e,t,n,r=0,o=!1){let a=o?a0:ca,i=o?ec:Qf;[t,n]=a(e,t,n);let l=e[t],c=e[t];if(t>-1)if(r==1)l=e[t],c=e[n];else if(r==-1)l=e[n],c=e[t];else for(let u=t;u<=n;u++){let p=e[u];i(p)&&(p<l?l=p:p>c&&(c=p))}return[l??ke,c??-ke]}function ua(e,t,n,r){
let o=Tf(e),a=Tf(t);e==t&&(o==-1?(e*=n,t/=n):(e/=n,t*=n));let i=n==10?yn:tc,l=o==1?Pt:zt,c=a==1?zt:Pt,u=l(i(qe(e))),p=c(i(qe(t))),h=Vr(n,u),g=Vr(n,p);return n==10&&(u<0&&(h=Se(h,-u)),p<0&&(g=Se(g,-p))),r||n==2?(e=h*o,t=g*a):(e=ac(e,h),t=da(t,g)),[e,t]}function Wi(e,t,n,r){let o=ua(e,t,n,r);return e==0&&(o[0]=0),t==0&&(o[1]=0),o}var Ui=.1,Mf={mode:3,pad:Ui},ko={pad:0,soft:null,mode:0},l0={min:ko,max:ko};function sa(e,t,n,r){return pa(n)?Cf(e,t,n):(ko.pad=n,ko.soft=r?0:null,ko.mode=r?3:0,Cf(e,t,l0))}
function de(e,t){return e??t}function s0(e,t,n){for(t=de(t,0),n=de(n,e.length-1);t<=n;){if(e[t]!=null)return!0;t++}return!1}function Cf(e,t,n){let r=n.min,o=n.max,a=de(r.pad,0),i=de(o.pad,0),l=de(r.hard,-ke),c=de(o.hard,ke),u=de(r.soft,ke),p=de(o.soft,-ke),h=de(r.mode,0),g=de(o.mode,0),_=t-e,x=yn(_),M=pt(qe(e),qe(t)),C=yn(M),P=qe(C-x);(_<1e-24||P>10)&&(_=0,(e==0||t==0)&&(_=1e-24,h==2&&u!=ke&&(a=0),g==2&&p!=-ke&&(i=0)));let w=_||M||1e3,T=yn(w),y=Vr(10,Pt(T)),A=w*(_==0?e==0?.1:1:a),k=Se(ac(e-A,y/10),
24),$=e>=u&&(h==1||h==3&&k<=u||h==2&&k>=u)?u:ke,F=pt(l,k<$&&e>=$?$:Jt($,k)),R=w*(_==0?t==0?.1:1:i),D=Se(da(t+R,y/10),24),L=t<=p&&(g==1||g==3&&D>=p||g==2&&D<=p)?p:-ke,W=Jt(c,D>L&&t<=L?L:pt(L,D));return F==W&&F==0&&(W=100),[F,W]}var f0=new Intl.NumberFormat(Gr?r0.language:"en-US"),Yi=e=>f0.format(e),Et=Math,ia=Et.PI,qe=Et.abs,Pt=Et.floor,Ke=Et.round,zt=Et.ceil,Jt=Et.min,pt=Et.max,Vr=Et.pow,Tf=Et.sign,yn=Et.log10,tc=Et.log2,c0=(e,t=1)=>Et.sinh(e)*t,Ti=(e,t=1)=>Et.asinh(e/t),ke=1/0;function Pf(e){return(yn(
(e^e>>31)-(e>>31))|0)+1}function Ni(e,t,n){return Jt(pt(e,t),n)}function nc(e){return typeof e=="function"}function ae(e){return nc(e)?e:()=>e}var u0=()=>{},rc=e=>e,oc=(e,t)=>t,d0=e=>null,Ef=e=>!0,Af=(e,t)=>e==t,p0=/\.\d*?(?=9{6,}|0{6,})/gm,rr=e=>{if(lc(e)||Dn.has(e))return e;let t=`${e}`,n=t.match(p0);if(n==null)return e;let r=n[0].length-1;if(t.indexOf("e-")!=-1){let[o,a]=t.split("e");return+`${rr(o)}e${a}`}return Se(e,r)};function Qn(e,t){return rr(Se(rr(e/t))*t)}function da(e,t){return rr(zt(
rr(e/t))*t)}function ac(e,t){return rr(Pt(rr(e/t))*t)}function Se(e,t=0){if(lc(e))return e;let n=10**t,r=e*n*(1+Number.EPSILON);return Ke(r)/n}var Dn=new Map;function ic(e){return((""+e).split(".")[1]||"").length}function Mo(e,t,n,r){let o=[],a=r.map(ic);for(let i=t;i<n;i++){let l=qe(i),c=Se(Vr(e,i),l);for(let u=0;u<r.length;u++){let p=e==10?+`${r[u]}e${i}`:r[u]*c,h=(i>=0?0:l)+(i>=a[u]?0:a[u]),g=e==10?p:Se(p,h);o.push(g),Dn.set(g,h)}}return o}var So={},Ki=[],Ir=[null,null],Nn=Array.isArray,lc=Number.
isInteger,h0=e=>e===void 0;function Rf(e){return typeof e=="string"}function pa(e){let t=!1;if(e!=null){let n=e.constructor;t=n==null||n==Object}return t}function m0(e){return e!=null&&typeof e=="object"}var b0=Object.getPrototypeOf(Uint8Array),sc="__proto__";function zr(e,t=pa){let n;if(Nn(e)){let r=e.find(o=>o!=null);if(Nn(r)||t(r)){n=Array(e.length);for(let o=0;o<e.length;o++)n[o]=zr(e[o],t)}else n=e.slice()}else if(e instanceof b0)n=e.slice();else if(t(e)){n={};for(let r in e)r!=sc&&(n[r]=zr(
e[r],t))}else n=e;return n}function ze(e){let t=arguments;for(let n=1;n<t.length;n++){let r=t[n];for(let o in r)o!=sc&&(pa(e[o])?ze(e[o],zr(r[o])):e[o]=zr(r[o]))}return e}var g0=0,_0=1,y0=2;function w0(e,t,n){for(let r=0,o,a=-1;r<t.length;r++){let i=t[r];if(i>a){for(o=i-1;o>=0&&e[o]==null;)e[o--]=null;for(o=i+1;o<n&&e[o]==null;)e[a=o++]=null}}}function v0(e,t){if(S0(e)){let i=e[0].slice();for(let l=1;l<e.length;l++)i.push(...e[l].slice(1));return M0(i[0])||(i=k0(i)),i}let n=new Set;for(let i=0;i<
e.length;i++){let c=e[i][0],u=c.length;for(let p=0;p<u;p++)n.add(c[p])}let r=[Array.from(n).sort((i,l)=>i-l)],o=r[0].length,a=new Map;for(let i=0;i<o;i++)a.set(r[0][i],i);for(let i=0;i<e.length;i++){let l=e[i],c=l[0];for(let u=1;u<l.length;u++){let p=l[u],h=Array(o).fill(void 0),g=t?t[i][u]:_0,_=[];for(let x=0;x<p.length;x++){let M=p[x],C=a.get(c[x]);M===null?g!=g0&&(h[C]=M,g==y0&&_.push(C)):h[C]=M}w0(h,_,o),r.push(h)}}return r}var x0=typeof queueMicrotask>"u"?e=>Promise.resolve().then(e):queueMicrotask;
function k0(e){let t=e[0],n=t.length,r=Array(n);for(let a=0;a<r.length;a++)r[a]=a;r.sort((a,i)=>t[a]-t[i]);let o=[];for(let a=0;a<e.length;a++){let i=e[a],l=Array(n);for(let c=0;c<n;c++)l[c]=i[r[c]];o.push(l)}return o}function S0(e){let t=e[0][0],n=t.length;for(let r=1;r<e.length;r++){let o=e[r][0];if(o.length!=n)return!1;if(o!=t){for(let a=0;a<n;a++)if(o[a]!=t[a])return!1}}return!0}function M0(e,t=100){let n=e.length;if(n<=1)return!0;let r=0,o=n-1;for(;r<=o&&e[r]==null;)r++;for(;o>=r&&e[o]==null;)
o--;if(o<=r)return!0;let a=pt(1,Pt((o-r+1)/t));for(let i=e[r],l=r+a;l<=o;l+=a){let c=e[l];if(c!=null){if(c<=i)return!1;i=c}}return!0}var fc=["January","February","March","April","May","June","July","August","September","October","November","December"],cc=["Sunday","Monday","Tuesday","Wednesday","Thursday","Friday","Saturday"];function uc(e){return e.slice(0,3)}var C0=cc.map(uc),T0=fc.map(uc),P0={MMMM:fc,MMM:T0,WWWW:cc,WWW:C0};function yo(e){return(e<10?"0":"")+e}function E0(e){return(e<10?"00":e<
100?"0":"")+e}var A0={YYYY:e=>e.getFullYear(),YY:e=>(e.getFullYear()+"").slice(2),MMMM:(e,t)=>t.MMMM[e.getMonth()],MMM:(e,t)=>t.MMM[e.getMonth()],MM:e=>yo(e.getMonth()+1),M:e=>e.getMonth()+1,DD:e=>yo(e.getDate()),D:e=>e.getDate(),WWWW:(e,t)=>t.WWWW[e.getDay()],WWW:(e,t)=>t.WWW[e.getDay()],HH:e=>yo(e.getHours()),H:e=>e.getHours(),h:e=>{let t=e.getHours();return t==0?12:t>12?t-12:t},AA:e=>e.getHours()>=12?"PM":"AM",aa:e=>e.getHours()>=12?"pm":"am",a:e=>e.getHours()>=12?"p":"a",mm:e=>yo(e.getMinutes()),
m:e=>e.getMinutes(),ss:e=>yo(e.getSeconds()),s:e=>e.getSeconds(),fff:e=>E0(e.getMilliseconds())};function qi(e,t){t=t||P0;let n=[],r=/\{([a-z]+)\}|[^{]+/gi,o;for(;o=r.exec(e);)n.push(o[0][0]=="{"?A0[o[1]]:o[0]);return a=>{let i="";for(let l=0;l<n.length;l++)i+=typeof n[l]=="string"?n[l]:n[l](a,t);return i}}var R0=new Intl.DateTimeFormat().resolvedOptions().timeZone;function L0(e,t){let n;return t=="UTC"||t=="Etc/UTC"?n=new Date(+e+e.getTimezoneOffset()*6e4):t==R0?n=e:(n=new Date(e.toLocaleString(
"en-US",{timeZone:t})),n.setMilliseconds(e.getMilliseconds())),n}var dc=e=>e%1==0,fa=[1,2,2.5,5],O0=Mo(10,-32,0,fa),pc=Mo(10,0,32,fa),$0=pc.filter(dc),er=O0.concat(pc),ji=`
`,hc="{YYYY}",Lf=ji+hc,mc="{M}/{D}",xo=ji+mc,oa=xo+"/{YY}",bc="{aa}",N0="{h}:{mm}",Fr=N0+bc,Of=ji+Fr,$f=":{ss}",ye=null;function gc(e){let t=e*1e3,n=t*60,r=n*60,o=r*24,a=o*30,i=o*365,c=(e==1?Mo(10,0,3,fa).filter(dc):Mo(10,-3,0,fa)).concat([t,t*5,t*10,t*15,t*30,n,n*5,n*10,n*15,n*30,r,r*2,r*3,r*4,r*6,r*8,r*12,o,o*2,o*3,o*4,o*5,o*6,o*7,o*8,o*9,o*10,o*15,a,a*2,a*3,a*4,a*6,i,i*2,i*5,i*10,i*25,i*50,i*100]),u=[[i,hc,ye,ye,ye,ye,ye,ye,1],[o*28,"{MMM}",Lf,ye,ye,ye,ye,ye,1],[o,mc,Lf,ye,ye,ye,ye,ye,1],[r,"\
{h}"+bc,oa,ye,xo,ye,ye,ye,1],[n,Fr,oa,ye,xo,ye,ye,ye,1],[t,$f,oa+" "+Fr,ye,xo+" "+Fr,ye,Of,ye,1],[e,$f+".{fff}",oa+" "+Fr,ye,xo+" "+Fr,ye,Of,ye,1]];function p(h){return(g,_,x,M,C,P)=>{let w=[],T=C>=i,y=C>=a&&C<i,A=h(x),k=Se(A*e,3),$=Pi(A.getFullYear(),T?0:A.getMonth(),y||T?1:A.getDate()),F=Se($*e,3);if(y||T){let R=y?C/a:0,D=T?C/i:0,L=k==F?k:Se(Pi($.getFullYear()+D,$.getMonth()+R,1)*e,3),W=new Date(Ke(L/e)),H=W.getFullYear(),J=W.getMonth();for(let q=0;L<=M;q++){let ie=Pi(H+D*q,J+R*q,1),K=ie-h(Se(
ie*e,3));L=Se((+ie+K)*e,3),L<=M&&w.push(L)}}else{let R=C>=o?o:C,D=Pt(x)-Pt(k),L=F+D+da(k-F,R);w.push(L);let W=h(L),H=W.getHours()+W.getMinutes()/n+W.getSeconds()/r,J=C/r,q=g.axes[_]._space,ie=P/q;for(;L=Se(L+C,e==1?0:3),!(L>M);)if(J>1){let K=Pt(Se(H+J,6))%24,ce=h(L).getHours()-K;ce>1&&(ce=-1),L-=ce*r,H=(H+J)%24;let ve=w[w.length-1];Se((L-ve)/C,3)*ie>=.7&&w.push(L)}else w.push(L)}return w}}return[c,u,p]}var[D0,F0,H0]=gc(1),[V0,I0,z0]=gc(.001);Mo(2,-53,53,[1]);function Nf(e,t){return e.map(n=>n.map(
(r,o)=>o==0||o==8||r==null?r:t(o==1||n[8]==0?r:n[1]+r)))}function Df(e,t){return(n,r,o,a,i)=>{let l=t.find(x=>i>=x[0])||t[t.length-1],c,u,p,h,g,_;return r.map(x=>{let M=e(x),C=M.getFullYear(),P=M.getMonth(),w=M.getDate(),T=M.getHours(),y=M.getMinutes(),A=M.getSeconds(),k=C!=c&&l[2]||P!=u&&l[3]||w!=p&&l[4]||T!=h&&l[5]||y!=g&&l[6]||A!=_&&l[7]||l[1];return c=C,u=P,p=w,h=T,g=y,_=A,k(M)})}}function B0(e,t){let n=qi(t);return(r,o,a,i,l)=>o.map(c=>n(e(c)))}function Pi(e,t,n){return new Date(e,t,n)}function Ff(e,t){
return t(e)}var G0="{YYYY}-{MM}-{DD} {h}:{mm}{aa}";function Hf(e,t){return(n,r,o,a)=>a==null?Bi:t(e(r))}function W0(e,t){let n=e.series[t];return n.width?n.stroke(e,t):n.points.width?n.points.stroke(e,t):null}function U0(e,t){return e.series[t].fill(e,t)}var Y0={show:!0,live:!0,isolate:!1,mount:u0,markers:{show:!0,width:2,stroke:W0,fill:U0,dash:"solid"},idx:null,idxs:null,values:[]};function K0(e,t){let n=e.cursor.points,r=It(),o=n.size(e,t);Re(r,wo,o),Re(r,vo,o);let a=o/-2;Re(r,"marginLeft",a),
Re(r,"marginTop",a);let i=n.width(e,t,o);return i&&Re(r,"borderWidth",i),r}function q0(e,t){let n=e.series[t].points;return n._fill||n._stroke}function j0(e,t){let n=e.series[t].points;return n._stroke||n._fill}function Z0(e,t){return e.series[t].points.size}var Ei=[0,0];function J0(e,t,n){return Ei[0]=t,Ei[1]=n,Ei}function aa(e,t,n,r=!0){return o=>{o.button==0&&(!r||o.target==t)&&n(o)}}function Ai(e,t,n,r=!0){return o=>{(!r||o.target==t)&&n(o)}}var X0={show:!0,x:!0,y:!0,lock:!1,move:J0,points:{
one:!1,show:K0,size:Z0,width:0,stroke:j0,fill:q0},bind:{mousedown:aa,mouseup:aa,click:aa,dblclick:aa,mousemove:Ai,mouseleave:Ai,mouseenter:Ai},drag:{setScale:!0,x:!0,y:!1,dist:0,uni:null,click:(e,t)=>{t.stopPropagation(),t.stopImmediatePropagation()},_x:!1,_y:!1},focus:{dist:(e,t,n,r,o)=>r-o,prox:-1,bias:0},hover:{skip:[void 0],prox:null,bias:0},left:-10,top:-10,idx:null,dataIdx:null,idxs:null,event:null},_c={show:!0,stroke:"rgba(0,0,0,0.07)",width:2},Zi=ze({},_c,{filter:oc}),yc=ze({},Zi,{size:10}),
wc=ze({},_c,{show:!1}),Ji='12px system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, "Noto Sans", sans-serif, "Apple Color Emoji", "Segoe UI Emoji", "Segoe UI Symbol", "Noto Color Emoji"',vc="bold "+Ji,xc=1.5,Vf={show:!0,scale:"x",stroke:zi,space:50,gap:5,alignTo:1,size:50,labelGap:0,labelSize:30,labelFont:vc,side:2,grid:Zi,ticks:yc,border:wc,font:Ji,lineGap:xc,rotate:0},Q0="Value",eh="Time",If={show:!0,scale:"x",auto:!1,sorted:1,min:ke,max:-ke,idxs:[]};function th(e,t,n,r,o){return t.
map(a=>a==null?"":Yi(a))}function nh(e,t,n,r,o,a,i){let l=[],c=Dn.get(o)||0;n=i?n:Se(da(n,o),c);for(let u=n;u<=r;u=Se(u+o,c))l.push(Object.is(u,-0)?0:u);return l}function Di(e,t,n,r,o,a,i){let l=[],c=e.scales[e.axes[t].scale].log,u=c==10?yn:tc,p=Pt(u(n));o=Vr(c,p),c==10&&(o=er[Zt(o,er)]);let h=n,g=o*c;c==10&&(g=er[Zt(g,er)]);do l.push(h),h=h+o,c==10&&!Dn.has(h)&&(h=Se(h,Dn.get(o))),h>=g&&(o=h,g=o*c,c==10&&(g=er[Zt(g,er)]));while(h<=r);return l}function rh(e,t,n,r,o,a,i){let c=e.scales[e.axes[t].
scale].asinh,u=r>c?Di(e,t,pt(c,n),r,o):[c],p=r>=0&&n<=0?[0]:[];return(n<-c?Di(e,t,pt(c,-r),-n,o):[c]).reverse().map(g=>-g).concat(p,u)}var kc=/./,oh=/[12357]/,ah=/[125]/,zf=/1/,Fi=(e,t,n,r)=>e.map((o,a)=>t==4&&o==0||a%r==0&&n.test(o.toExponential()[o<0?1:0])?o:null);function ih(e,t,n,r,o){let a=e.axes[n],i=a.scale,l=e.scales[i],c=e.valToPos,u=a._space,p=c(10,i),h=c(9,i)-p>=u?kc:c(7,i)-p>=u?oh:c(5,i)-p>=u?ah:zf;if(h==zf){let g=qe(c(1,i)-p);if(g<u)return Fi(t.slice().reverse(),l.distr,h,zt(u/g)).reverse()}
return Fi(t,l.distr,h,1)}function lh(e,t,n,r,o){let a=e.axes[n],i=a.scale,l=a._space,c=e.valToPos,u=qe(c(1,i)-c(2,i));return u<l?Fi(t.slice().reverse(),3,kc,zt(l/u)).reverse():t}function sh(e,t,n,r){return r==null?Bi:t==null?"":Yi(t)}var Bf={show:!0,scale:"y",stroke:zi,space:30,gap:5,alignTo:1,size:50,labelGap:0,labelSize:30,labelFont:vc,side:3,grid:Zi,ticks:yc,border:wc,font:Ji,lineGap:xc,rotate:0};function fh(e,t){let n=3+(e||1)*2;return Se(n*t,3)}function ch(e,t){let{scale:n,idxs:r}=e.series[0],
o=e._data[0],a=e.valToPos(o[r[0]],n,!0),i=e.valToPos(o[r[1]],n,!0),l=qe(i-a),c=e.series[t],u=l/(c.points.space*be);return r[1]-r[0]<=u}var Gf={scale:null,auto:!0,sorted:0,min:ke,max:-ke},Sc=(e,t,n,r,o)=>o,Wf={show:!0,auto:!0,sorted:0,gaps:Sc,alpha:1,facets:[ze({},Gf,{scale:"x"}),ze({},Gf,{scale:"y"})]},Uf={scale:"y",auto:!0,sorted:0,show:!0,spanGaps:!1,gaps:Sc,alpha:1,points:{show:ch,filter:null},values:null,min:ke,max:-ke,idxs:[],path:null,clip:null};function uh(e,t,n,r,o){return n/10}var Mc={time:!0,
auto:!0,distr:1,log:10,asinh:1,min:null,max:null,dir:1,ori:0},dh=ze({},Mc,{time:!1,ori:1}),Yf={};function Cc(e,t){let n=Yf[e];return n||(n={key:e,plots:[],sub(r){n.plots.push(r)},unsub(r){n.plots=n.plots.filter(o=>o!=r)},pub(r,o,a,i,l,c,u){for(let p=0;p<n.plots.length;p++)n.plots[p]!=o&&n.plots[p].pub(r,o,a,i,l,c,u)}},e!=null&&(Yf[e]=n)),n}var Br=1,Hi=2;function or(e,t,n){let r=e.mode,o=e.series[t],a=r==2?e._data[t]:e._data,i=e.scales,l=e.bbox,c=a[0],u=r==2?a[1]:a[t],p=r==2?i[o.facets[0].scale]:
i[e.series[0].scale],h=r==2?i[o.facets[1].scale]:i[o.scale],g=l.left,_=l.top,x=l.width,M=l.height,C=e.valToPosH,P=e.valToPosV;return p.ori==0?n(o,c,u,p,h,C,P,g,_,x,M,ma,Wr,ga,Pc,Ac):n(o,c,u,p,h,P,C,_,g,M,x,ba,Ur,el,Ec,Rc)}function Xi(e,t){let n=0,r=0,o=de(e.bands,Ki);for(let a=0;a<o.length;a++){let i=o[a];i.series[0]==t?n=i.dir:i.series[1]==t&&(i.dir==1?r|=1:r|=2)}return[n,r==1?-1:r==2?1:r==3?2:0]}function ph(e,t,n,r,o){let a=e.mode,i=e.series[t],l=a==2?i.facets[1].scale:i.scale,c=e.scales[l];return o==
-1?c.min:o==1?c.max:c.distr==3?c.dir==1?c.min:c.max:0}function wn(e,t,n,r,o,a){return or(e,t,(i,l,c,u,p,h,g,_,x,M,C)=>{let P=i.pxRound,w=u.dir*(u.ori==0?1:-1),T=u.ori==0?Wr:Ur,y,A;w==1?(y=n,A=r):(y=r,A=n);let k=P(h(l[y],u,M,_)),$=P(g(c[y],p,C,x)),F=P(h(l[A],u,M,_)),R=P(g(a==1?p.max:p.min,p,C,x)),D=new Path2D(o);return T(D,F,R),T(D,k,R),T(D,k,$),D})}function ha(e,t,n,r,o,a){let i=null;if(e.length>0){i=new Path2D;let l=t==0?ga:el,c=n;for(let h=0;h<e.length;h++){let g=e[h];if(g[1]>g[0]){let _=g[0]-
c;_>0&&l(i,c,r,_,r+a),c=g[1]}}let u=n+o-c,p=10;u>0&&l(i,c,r-p/2,u,r+a+p)}return i}function hh(e,t,n){let r=e[e.length-1];r&&r[0]==t?r[1]=n:e.push([t,n])}function Qi(e,t,n,r,o,a,i){let l=[],c=e.length;for(let u=o==1?n:r;u>=n&&u<=r;u+=o)if(t[u]===null){let h=u,g=u;if(o==1)for(;++u<=r&&t[u]===null;)g=u;else for(;--u>=n&&t[u]===null;)g=u;let _=a(e[h]),x=g==h?_:a(e[g]),M=h-o;_=i<=0&&M>=0&&M<c?a(e[M]):_;let P=g+o;x=i>=0&&P>=0&&P<c?a(e[P]):x,x>=_&&l.push([_,x])}return l}function Kf(e){return e==0?rc:e==
1?Ke:t=>Qn(t,e)}function Tc(e){let t=e==0?ma:ba,n=e==0?(o,a,i,l,c,u)=>{o.arcTo(a,i,l,c,u)}:(o,a,i,l,c,u)=>{o.arcTo(i,a,c,l,u)},r=e==0?(o,a,i,l,c)=>{o.rect(a,i,l,c)}:(o,a,i,l,c)=>{o.rect(i,a,c,l)};return(o,a,i,l,c,u=0,p=0)=>{u==0&&p==0?r(o,a,i,l,c):(u=Jt(u,l/2,c/2),p=Jt(p,l/2,c/2),t(o,a+u,i),n(o,a+l,i,a+l,i+c,u),n(o,a+l,i+c,a,i+c,p),n(o,a,i+c,a,i,p),n(o,a,i,a+l,i,u),o.closePath())}}var ma=(e,t,n)=>{e.moveTo(t,n)},ba=(e,t,n)=>{e.moveTo(n,t)},Wr=(e,t,n)=>{e.lineTo(t,n)},Ur=(e,t,n)=>{e.lineTo(n,t)},
ga=Tc(0),el=Tc(1),Pc=(e,t,n,r,o,a)=>{e.arc(t,n,r,o,a)},Ec=(e,t,n,r,o,a)=>{e.arc(n,t,r,o,a)},Ac=(e,t,n,r,o,a,i)=>{e.bezierCurveTo(t,n,r,o,a,i)},Rc=(e,t,n,r,o,a,i)=>{e.bezierCurveTo(n,t,o,r,i,a)};function Lc(e){return(t,n,r,o,a)=>or(t,n,(i,l,c,u,p,h,g,_,x,M,C)=>{let{pxRound:P,points:w}=i,T,y;u.ori==0?(T=ma,y=Pc):(T=ba,y=Ec);let A=Se(w.width*be,3),k=(w.size-w.width)/2*be,$=Se(k*2,3),F=new Path2D,R=new Path2D,{left:D,top:L,width:W,height:H}=t.bbox;ga(R,D-$,L-$,W+$*2,H+$*2);let J=q=>{if(c[q]!=null){let ie=P(
h(l[q],u,M,_)),K=P(g(c[q],p,C,x));T(F,ie+k,K),y(F,ie,K,k,0,ia*2)}};if(a)a.forEach(J);else for(let q=r;q<=o;q++)J(q);return{stroke:A>0?F:null,fill:F,clip:R,flags:Br|Hi}})}function Oc(e){return(t,n,r,o,a,i)=>{r!=o&&(a!=r&&i!=r&&e(t,n,r),a!=o&&i!=o&&e(t,n,o),e(t,n,i))}}var mh=Oc(Wr),bh=Oc(Ur);function $c(e){let t=de(e?.alignGaps,0);return(n,r,o,a)=>or(n,r,(i,l,c,u,p,h,g,_,x,M,C)=>{[o,a]=ca(c,o,a);let P=i.pxRound,w=H=>P(h(H,u,M,_)),T=H=>P(g(H,p,C,x)),y,A;u.ori==0?(y=Wr,A=mh):(y=Ur,A=bh);let k=u.dir*
(u.ori==0?1:-1),$={stroke:new Path2D,fill:null,clip:null,band:null,gaps:null,flags:Br},F=$.stroke,R=!1;if(a-o>=M*4){let H=U=>n.posToVal(U,u.key,!0),J=null,q=null,ie,K,ht,Le=w(l[k==1?o:a]),ce=w(l[o]),ve=w(l[a]),ne=H(k==1?ce+1:ve-1);for(let U=k==1?o:a;U>=o&&U<=a;U+=k){let Ge=l[U],Oe=(k==1?Ge<ne:Ge>ne)?Le:w(Ge),ge=c[U];Oe==Le?ge!=null?(K=ge,J==null?(y(F,Oe,T(K)),ie=J=q=K):K<J?J=K:K>q&&(q=K)):ge===null&&(R=!0):(J!=null&&A(F,Le,T(J),T(q),T(ie),T(K)),ge!=null?(K=ge,y(F,Oe,T(K)),J=q=ie=K):(J=q=null,ge===
null&&(R=!0)),Le=Oe,ne=H(Le+k))}J!=null&&J!=q&&ht!=Le&&A(F,Le,T(J),T(q),T(ie),T(K))}else for(let H=k==1?o:a;H>=o&&H<=a;H+=k){let J=c[H];J===null?R=!0:J!=null&&y(F,w(l[H]),T(J))}let[L,W]=Xi(n,r);if(i.fill!=null||L!=0){let H=$.fill=new Path2D(F),J=i.fillTo(n,r,i.min,i.max,L),q=T(J),ie=w(l[o]),K=w(l[a]);k==-1&&([K,ie]=[ie,K]),y(H,K,q),y(H,ie,q)}if(!i.spanGaps){let H=[];R&&H.push(...Qi(l,c,o,a,k,w,t)),$.gaps=H=i.gaps(n,r,o,a,H),$.clip=ha(H,u.ori,_,x,M,C)}return W!=0&&($.band=W==2?[wn(n,r,o,a,F,-1),wn(
n,r,o,a,F,1)]:wn(n,r,o,a,F,W)),$})}function gh(e){let t=de(e.align,1),n=de(e.ascDesc,!1),r=de(e.alignGaps,0),o=de(e.extend,!1);return(a,i,l,c)=>or(a,i,(u,p,h,g,_,x,M,C,P,w,T)=>{[l,c]=ca(h,l,c);let y=u.pxRound,{left:A,width:k}=a.bbox,$=ce=>y(x(ce,g,w,C)),F=ce=>y(M(ce,_,T,P)),R=g.ori==0?Wr:Ur,D={stroke:new Path2D,fill:null,clip:null,band:null,gaps:null,flags:Br},L=D.stroke,W=g.dir*(g.ori==0?1:-1),H=F(h[W==1?l:c]),J=$(p[W==1?l:c]),q=J,ie=J;o&&t==-1&&(ie=A,R(L,ie,H)),R(L,J,H);for(let ce=W==1?l:c;ce>=
l&&ce<=c;ce+=W){let ve=h[ce];if(ve==null)continue;let ne=$(p[ce]),U=F(ve);t==1?R(L,ne,H):R(L,q,U),R(L,ne,U),H=U,q=ne}let K=q;o&&t==1&&(K=A+k,R(L,K,H));let[ht,Le]=Xi(a,i);if(u.fill!=null||ht!=0){let ce=D.fill=new Path2D(L),ve=u.fillTo(a,i,u.min,u.max,ht),ne=F(ve);R(ce,K,ne),R(ce,ie,ne)}if(!u.spanGaps){let ce=[];ce.push(...Qi(p,h,l,c,W,$,r));let ve=u.width*be/2,ne=n||t==1?ve:-ve,U=n||t==-1?-ve:ve;ce.forEach(Ge=>{Ge[0]+=ne,Ge[1]+=U}),D.gaps=ce=u.gaps(a,i,l,c,ce),D.clip=ha(ce,g.ori,C,P,w,T)}return Le!=
0&&(D.band=Le==2?[wn(a,i,l,c,L,-1),wn(a,i,l,c,L,1)]:wn(a,i,l,c,L,Le)),D})}function qf(e,t,n,r,o,a,i=ke){if(e.length>1){let l=null;for(let c=0,u=1/0;c<e.length;c++)if(t[c]!==void 0){if(l!=null){let p=qe(e[c]-e[l]);p<u&&(u=p,i=qe(n(e[c],r,o,a)-n(e[l],r,o,a)))}l=c}}return i}function _h(e){e=e||So;let t=de(e.size,[.6,ke,1]),n=e.align||0,r=e.gap||0,o=e.radius;o=o==null?[0,0]:typeof o=="number"?[o,0]:o;let a=ae(o),i=1-t[0],l=de(t[1],ke),c=de(t[2],1),u=de(e.disp,So),p=de(e.each,_=>{}),{fill:h,stroke:g}=u;
return(_,x,M,C)=>or(_,x,(P,w,T,y,A,k,$,F,R,D,L)=>{let W=P.pxRound,H=n,J=r*be,q=l*be,ie=c*be,K,ht;y.ori==0?[K,ht]=a(_,x):[ht,K]=a(_,x);let Le=y.dir*(y.ori==0?1:-1),ce=y.ori==0?ga:el,ve=y.ori==0?p:(z,Ce,We,br,zn,en,Bn)=>{p(z,Ce,We,zn,br,Bn,en)},ne=de(_.bands,Ki).find(z=>z.series[0]==x),U=ne!=null?ne.dir:0,Ge=P.fillTo(_,x,P.min,P.max,U),lt=W($(Ge,A,L,R)),Oe,ge,Wt,xt=D,Ne=W(P.width*be),Qt=!1,dn=null,At=null,xn=null,pr=null;h!=null&&(Ne==0||g!=null)&&(Qt=!0,dn=h.values(_,x,M,C),At=new Map,new Set(dn).
forEach(z=>{z!=null&&At.set(z,new Path2D)}),Ne>0&&(xn=g.values(_,x,M,C),pr=new Map,new Set(xn).forEach(z=>{z!=null&&pr.set(z,new Path2D)})));let{x0:hr,size:Xr}=u;if(hr!=null&&Xr!=null){H=1,w=hr.values(_,x,M,C),hr.unit==2&&(w=w.map(We=>_.posToVal(F+We*D,y.key,!0)));let z=Xr.values(_,x,M,C);Xr.unit==2?ge=z[0]*D:ge=k(z[0],y,D,F)-k(0,y,D,F),xt=qf(w,T,k,y,D,F,xt),Wt=xt-ge+J}else xt=qf(w,T,k,y,D,F,xt),Wt=xt*i+J,ge=xt-Wt;Wt<1&&(Wt=0),Ne>=ge/2&&(Ne=0),Wt<5&&(W=rc);let Oo=Wt>0,Vn=xt-Wt-(Oo?Ne:0);ge=W(Ni(
Vn,ie,q)),Oe=(H==0?ge/2:H==Le?0:ge)-H*Le*((H==0?J/2:0)+(Oo?Ne/2:0));let st={stroke:null,fill:null,clip:null,band:null,gaps:null,flags:0},mr=Qt?null:new Path2D,pn=null;if(ne!=null)pn=_.data[ne.series[1]];else{let{y0:z,y1:Ce}=u;z!=null&&Ce!=null&&(T=Ce.values(_,x,M,C),pn=z.values(_,x,M,C))}let In=K*ge,te=ht*ge;for(let z=Le==1?M:C;z>=M&&z<=C;z+=Le){let Ce=T[z];if(Ce==null)continue;if(pn!=null){let mt=pn[z]??0;if(Ce-mt==0)continue;lt=$(mt,A,L,R)}let We=y.distr!=2||u!=null?w[z]:z,br=k(We,y,D,F),zn=$(
de(Ce,Ge),A,L,R),en=W(br-Oe),Bn=W(pt(zn,lt)),kt=W(Jt(zn,lt)),Rt=Bn-kt;if(Ce!=null){let mt=Ce<0?te:In,Ut=Ce<0?In:te;Qt?(Ne>0&&xn[z]!=null&&ce(pr.get(xn[z]),en,kt+Pt(Ne/2),ge,pt(0,Rt-Ne),mt,Ut),dn[z]!=null&&ce(At.get(dn[z]),en,kt+Pt(Ne/2),ge,pt(0,Rt-Ne),mt,Ut)):ce(mr,en,kt+Pt(Ne/2),ge,pt(0,Rt-Ne),mt,Ut),ve(_,x,z,en-Ne/2,kt,ge+Ne,Rt)}}return Ne>0?st.stroke=Qt?pr:mr:Qt||(st._fill=P.width==0?P._fill:P._stroke??P._fill,st.width=0),st.fill=Qt?At:mr,st})}function yh(e,t){let n=de(t?.alignGaps,0);return(r,o,a,i)=>or(
r,o,(l,c,u,p,h,g,_,x,M,C,P)=>{[a,i]=ca(u,a,i);let w=l.pxRound,T=K=>w(g(K,p,C,x)),y=K=>w(_(K,h,P,M)),A,k,$;p.ori==0?(A=ma,$=Wr,k=Ac):(A=ba,$=Ur,k=Rc);let F=p.dir*(p.ori==0?1:-1),R=T(c[F==1?a:i]),D=R,L=[],W=[];for(let K=F==1?a:i;K>=a&&K<=i;K+=F)if(u[K]!=null){let Le=c[K],ce=T(Le);L.push(D=ce),W.push(y(u[K]))}let H={stroke:e(L,W,A,$,k,w),fill:null,clip:null,band:null,gaps:null,flags:Br},J=H.stroke,[q,ie]=Xi(r,o);if(l.fill!=null||q!=0){let K=H.fill=new Path2D(J),ht=l.fillTo(r,o,l.min,l.max,q),Le=y(ht);
$(K,D,Le),$(K,R,Le)}if(!l.spanGaps){let K=[];K.push(...Qi(c,u,a,i,F,T,n)),H.gaps=K=l.gaps(r,o,a,i,K),H.clip=ha(K,p.ori,x,M,C,P)}return ie!=0&&(H.band=ie==2?[wn(r,o,a,i,J,-1),wn(r,o,a,i,J,1)]:wn(r,o,a,i,J,ie)),H})}function wh(e){return yh(vh,e)}function vh(e,t,n,r,o,a){let i=e.length;if(i<2)return null;let l=new Path2D;if(n(l,e[0],t[0]),i==2)r(l,e[1],t[1]);else{let c=Array(i),u=Array(i-1),p=Array(i-1),h=Array(i-1);for(let g=0;g<i-1;g++)p[g]=t[g+1]-t[g],h[g]=e[g+1]-e[g],u[g]=p[g]/h[g];c[0]=u[0];for(let g=1;g<
i-1;g++)u[g]===0||u[g-1]===0||u[g-1]>0!=u[g]>0?c[g]=0:(c[g]=3*(h[g-1]+h[g])/((2*h[g]+h[g-1])/u[g-1]+(h[g]+2*h[g-1])/u[g]),isFinite(c[g])||(c[g]=0));c[i-1]=u[i-2];for(let g=0;g<i-1;g++)o(l,e[g]+h[g]/3,t[g]+c[g]*h[g]/3,e[g+1]-h[g]/3,t[g+1]-c[g+1]*h[g]/3,e[g+1],t[g+1])}return l}var Vi=new Set;function jf(){for(let e of Vi)e.syncRect(!0)}Gr&&(nr(t0,Hr,jf),nr(n0,Hr,jf,!0),nr(la,Hr,()=>{Be.pxRatio=be}));var xh=$c(),kh=Lc();function Zf(e,t,n,r){return(r?[e[0],e[1]].concat(e.slice(2)):[e[0]].concat(e.slice(
1))).map((a,i)=>Ii(a,i,t,n))}function Sh(e,t){return e.map((n,r)=>r==0?{}:ze({},t,n))}function Ii(e,t,n,r){return ze({},t==0?n:r,e)}function Nc(e,t,n){return t==null?Ir:[t,n]}var Mh=Nc;function Ch(e,t,n){return t==null?Ir:sa(t,n,Ui,!0)}function Dc(e,t,n,r){return t==null?Ir:ua(t,n,e.scales[r].log,!1)}var Th=Dc;function Fc(e,t,n,r){return t==null?Ir:Wi(t,n,e.scales[r].log,!1)}var Ph=Fc;function Eh(e,t,n,r,o){let a=pt(Pf(e),Pf(t)),i=t-e,l=Zt(o/r*i,n);do{let c=n[l],u=r*c/i;if(u>=o&&a+(c<5?Dn.get(c):
0)<=17)return[c,u]}while(++l<n.length);return[0,0]}function Jf(e){let t,n;return e=e.replace(/(\d+)px/,(r,o)=>(t=Ke((n=+o)*be))+"px"),[e,t,n]}function Ah(e){e.show&&[e.font,e.labelFont].forEach(t=>{let n=Se(t[2]*be,1);t[0]=t[0].replace(/[0-9.]+px/,n+"px"),t[1]=n})}function Be(e,t,n){let r={mode:de(e.mode,1)},o=r.mode;function a(s,d,m,b){let v=d.valToPct(s);return b+m*(d.dir==-1?1-v:v)}function i(s,d,m,b){let v=d.valToPct(s);return b+m*(d.dir==-1?v:1-v)}function l(s,d,m,b){return d.ori==0?a(s,d,m,
b):i(s,d,m,b)}r.valToPosH=a,r.valToPosV=i;let c=!1;r.status=0;let u=r.root=It(Fp);if(e.id!=null&&(u.id=e.id),Tt(u,e.class),e.title){let s=It(Ip,u);s.textContent=e.title}let p=jt("canvas"),h=r.ctx=p.getContext("2d"),g=It(zp,u);nr("click",g,s=>{s.target===x&&(Te!=Tr||$e!=Pr)&&ot.click(r,s)},!0);let _=r.under=It(Bp,g);g.appendChild(p);let x=r.over=It(Gp,g);e=zr(e);let M=+de(e.pxAlign,1),C=Kf(M);(e.plugins||[]).forEach(s=>{s.opts&&(e=s.opts(r,e)||e)});let P=e.ms||.001,w=r.series=o==1?Zf(e.series||[],
If,Uf,!1):Sh(e.series||[null],Wf),T=r.axes=Zf(e.axes||[],Vf,Bf,!0),y=r.scales={},A=r.bands=e.bands||[];A.forEach(s=>{s.fill=ae(s.fill||null),s.dir=de(s.dir,-1)});let k=o==2?w[1].facets[0].scale:w[0].scale,$={axes:Cd,series:vd},F=(e.drawOrder||["axes","series"]).map(s=>$[s]);function R(s){let d=s.distr==3?m=>yn(m>0?m:s.clamp(r,m,s.min,s.max,s.key)):s.distr==4?m=>Ti(m,s.asinh):s.distr==100?m=>s.fwd(m):m=>m;return m=>{let b=d(m),{_min:v,_max:S}=s,E=S-v;return(b-v)/E}}function D(s){let d=y[s];if(d==
null){let m=(e.scales||So)[s]||So;if(m.from!=null){D(m.from);let b=ze({},y[m.from],m,{key:s});b.valToPct=R(b),y[s]=b}else{d=y[s]=ze({},s==k?Mc:dh,m),d.key=s;let b=d.time,v=d.range,S=Nn(v);if((s!=k||o==2&&!b)&&(S&&(v[0]==null||v[1]==null)&&(v={min:v[0]==null?Mf:{mode:1,hard:v[0],soft:v[0]},max:v[1]==null?Mf:{mode:1,hard:v[1],soft:v[1]}},S=!1),!S&&pa(v))){let E=v;v=(O,N,V)=>N==null?Ir:sa(N,V,E)}d.range=ae(v||(b?Mh:s==k?d.distr==3?Th:d.distr==4?Ph:Nc:d.distr==3?Dc:d.distr==4?Fc:Ch)),d.auto=ae(S?!1:
d.auto),d.clamp=ae(d.clamp||uh),d._min=d._max=null,d.valToPct=R(d)}}}D("x"),D("y"),o==1&&w.forEach(s=>{D(s.scale)}),T.forEach(s=>{D(s.scale)});for(let s in e.scales)D(s);let L=y[k],W=L.distr,H,J;L.ori==0?(Tt(u,Hp),H=a,J=i):(Tt(u,Vp),H=i,J=a);let q={};for(let s in y){let d=y[s];(d.min!=null||d.max!=null)&&(q[s]={min:d.min,max:d.max},d.min=d.max=null)}let ie=e.tzDate||(s=>new Date(Ke(s/P))),K=e.fmtDate||qi,ht=P==1?H0(ie):z0(ie),Le=Df(ie,Nf(P==1?F0:I0,K)),ce=Hf(ie,Ff(G0,K)),ve=[],ne=r.legend=ze({},
Y0,e.legend),U=r.cursor=ze({},X0,{drag:{y:o==2}},e.cursor),Ge=ne.show,lt=U.show,Oe=ne.markers;ne.idxs=ve,Oe.width=ae(Oe.width),Oe.dash=ae(Oe.dash),Oe.stroke=ae(Oe.stroke),Oe.fill=ae(Oe.fill);let ge,Wt,xt,Ne=[],Qt=[],dn,At=!1,xn={};if(ne.live){let s=w[1]?w[1].values:null;At=s!=null,dn=At?s(r,1,0):{_:0};for(let d in dn)xn[d]=Bi}if(Ge)if(ge=jt("table",jp,u),xt=jt("tbody",null,ge),ne.mount(r,ge),At){Wt=jt("thead",null,ge,xt);let s=jt("tr",null,Wt);jt("th",null,s);for(var pr in dn)jt("th",df,s).textContent=
pr}else Tt(ge,Jp),ne.live&&Tt(ge,Zp);let hr={show:!0},Xr={show:!1};function Oo(s,d){if(d==0&&(At||!ne.live||o==2))return Ir;let m=[],b=jt("tr",Xp,xt,xt.childNodes[d]);Tt(b,s.class),s.show||Tt(b,tr);let v=jt("th",null,b);if(Oe.show){let O=It(Qp,v);if(d>0){let N=Oe.width(r,d);N&&(O.style.border=N+"px "+Oe.dash(r,d)+" "+Oe.stroke(r,d)),O.style.background=Oe.fill(r,d)}}let S=It(df,v);s.label instanceof HTMLElement?S.appendChild(s.label):S.textContent=s.label,d>0&&(Oe.show||(S.style.color=s.width>0?Oe.
stroke(r,d):Oe.fill(r,d)),st("click",v,O=>{if(U._lock)return;Wn(O);let N=w.indexOf(s);if((O.ctrlKey||O.metaKey)!=ne.isolate){let V=w.some((I,B)=>B>0&&B!=N&&I.show);w.forEach((I,B)=>{B>0&&nn(B,V?B==N?hr:Xr:hr,!0,Ve.setSeries)})}else nn(N,{show:!s.show},!0,Ve.setSeries)},!1),_r&&st(bf,v,O=>{U._lock||(Wn(O),nn(w.indexOf(s),Ar,!0,Ve.setSeries))},!1));for(var E in dn){let O=jt("td",e0,b);O.textContent="--",m.push(O)}return[b,m]}let Vn=new Map;function st(s,d,m,b=!0){let v=Vn.get(d)||{},S=U.bind[s](r,
d,m,b);S&&(nr(s,d,v[s]=S),Vn.set(d,v))}function mr(s,d,m){let b=Vn.get(d)||{};for(let v in b)(s==null||v==s)&&($i(v,d,b[v]),delete b[v]);s==null&&Vn.delete(d)}let pn=0,In=0,te=0,z=0,Ce=0,We=0,br=Ce,zn=We,en=te,Bn=z,kt=0,Rt=0,mt=0,Ut=0;r.bbox={};let Da=!1,$o=!1,gr=!1,Gn=!1,No=!1,Lt=!1;function Fa(s,d,m){(m||s!=r.width||d!=r.height)&&Ml(s,d),kr(!1),gr=!0,$o=!0,Sr()}function Ml(s,d){r.width=pn=te=s,r.height=In=z=d,Ce=We=0,hd(),md();let m=r.bbox;kt=m.left=Qn(Ce*be,.5),Rt=m.top=Qn(We*be,.5),mt=m.width=
Qn(te*be,.5),Ut=m.height=Qn(z*be,.5)}let ud=3;function dd(){let s=!1,d=0;for(;!s;){d++;let m=Sd(d),b=Md(d);s=d==ud||m&&b,s||(Ml(r.width,r.height),$o=!0)}}function pd({width:s,height:d}){Fa(s,d)}r.setSize=pd;function hd(){let s=!1,d=!1,m=!1,b=!1;T.forEach((v,S)=>{if(v.show&&v._show){let{side:E,_size:O}=v,N=E%2,V=v.label!=null?v.labelSize:0,I=O+V;I>0&&(N?(te-=I,E==3?(Ce+=I,b=!0):m=!0):(z-=I,E==0?(We+=I,s=!0):d=!0))}}),Un[0]=s,Un[1]=m,Un[2]=d,Un[3]=b,te-=kn[1]+kn[3],Ce+=kn[3],z-=kn[2]+kn[0],We+=kn[0]}
function md(){let s=Ce+te,d=We+z,m=Ce,b=We;function v(S,E){switch(S){case 1:return s+=E,s-E;case 2:return d+=E,d-E;case 3:return m-=E,m+E;case 0:return b-=E,b+E}}T.forEach((S,E)=>{if(S.show&&S._show){let O=S.side;S._pos=v(O,S._size),S.label!=null&&(S._lpos=v(O,S.labelSize))}})}if(U.dataIdx==null){let s=U.hover,d=s.skip=new Set(s.skip??[]);d.add(void 0);let m=s.prox=ae(s.prox),b=s.bias??=0;U.dataIdx=(v,S,E,O)=>{if(S==0)return E;let N=E,V=m(v,S,E,O)??ke,I=V>=0&&V<ke,B=L.ori==0?te:z,X=U.left,pe=t[0],
ue=t[S];if(d.has(ue[E])){N=null;let oe=null,Z=null,Y;if(b==0||b==-1)for(Y=E;oe==null&&Y-- >0;)d.has(ue[Y])||(oe=Y);if(b==0||b==1)for(Y=E;Z==null&&Y++<ue.length;)d.has(ue[Y])||(Z=Y);if(oe!=null||Z!=null)if(I){let Ee=oe==null?-1/0:H(pe[oe],L,B,0),De=Z==null?1/0:H(pe[Z],L,B,0),et=X-Ee,xe=De-X;et<=xe?et<=V&&(N=oe):xe<=V&&(N=Z)}else N=Z==null?oe:oe==null?Z:E-oe<=Z-E?oe:Z}else I&&qe(X-H(pe[E],L,B,0))>V&&(N=null);return N}}let Wn=s=>{U.event=s};U.idxs=ve,U._lock=!1;let it=U.points;it.show=ae(it.show),it.
size=ae(it.size),it.stroke=ae(it.stroke),it.width=ae(it.width),it.fill=ae(it.fill);let tn=r.focus=ze({},e.focus||{alpha:.3},U.focus),_r=tn.prox>=0,yr=_r&&it.one,Ot=[],wr=[],vr=[];function Cl(s,d){let m=it.show(r,d);if(m instanceof HTMLElement)return Tt(m,qp),Tt(m,s.class),fn(m,-10,-10,te,z),x.insertBefore(m,Ot[d]),m}function Tl(s,d){if(o==1||d>0){let m=o==1&&y[s.scale].time,b=s.value;s.value=m?Rf(b)?Hf(ie,Ff(b,K)):b||ce:b||sh,s.label=s.label||(m?eh:Q0)}if(yr||d>0){s.width=s.width==null?1:s.width,
s.paths=s.paths||xh||d0,s.fillTo=ae(s.fillTo||ph),s.pxAlign=+de(s.pxAlign,M),s.pxRound=Kf(s.pxAlign),s.stroke=ae(s.stroke||null),s.fill=ae(s.fill||null),s._stroke=s._fill=s._paths=s._focus=null;let m=fh(pt(1,s.width),1),b=s.points=ze({},{size:m,width:pt(1,m*.2),stroke:s.stroke,space:m*2,paths:kh,_stroke:null,_fill:null},s.points);b.show=ae(b.show),b.filter=ae(b.filter),b.fill=ae(b.fill),b.stroke=ae(b.stroke),b.paths=ae(b.paths),b.pxAlign=s.pxAlign}if(Ge){let m=Oo(s,d);Ne.splice(d,0,m[0]),Qt.splice(
d,0,m[1]),ne.values.push(null)}if(lt){ve.splice(d,0,null);let m=null;yr?d==0&&(m=Cl(s,d)):d>0&&(m=Cl(s,d)),Ot.splice(d,0,m),wr.splice(d,0,0),vr.splice(d,0,0)}Qe("addSeries",d)}function bd(s,d){d=d??w.length,s=o==1?Ii(s,d,If,Uf):Ii(s,d,{},Wf),w.splice(d,0,s),Tl(w[d],d)}r.addSeries=bd;function gd(s){if(w.splice(s,1),Ge){ne.values.splice(s,1),Qt.splice(s,1);let d=Ne.splice(s,1)[0];mr(null,d.firstChild),d.remove()}lt&&(ve.splice(s,1),Ot.splice(s,1)[0].remove(),wr.splice(s,1),vr.splice(s,1)),Qe("delS\
eries",s)}r.delSeries=gd;let Un=[!1,!1,!1,!1];function _d(s,d){if(s._show=s.show,s.show){let m=s.side%2,b=y[s.scale];b==null&&(s.scale=m?w[1].scale:k,b=y[s.scale]);let v=b.time;s.size=ae(s.size),s.space=ae(s.space),s.rotate=ae(s.rotate),Nn(s.incrs)&&s.incrs.forEach(E=>{!Dn.has(E)&&Dn.set(E,ic(E))}),s.incrs=ae(s.incrs||(b.distr==2?$0:v?P==1?D0:V0:er)),s.splits=ae(s.splits||(v&&b.distr==1?ht:b.distr==3?Di:b.distr==4?rh:nh)),s.stroke=ae(s.stroke),s.grid.stroke=ae(s.grid.stroke),s.ticks.stroke=ae(s.
ticks.stroke),s.border.stroke=ae(s.border.stroke);let S=s.values;s.values=Nn(S)&&!Nn(S[0])?ae(S):v?Nn(S)?Df(ie,Nf(S,K)):Rf(S)?B0(ie,S):S||Le:S||th,s.filter=ae(s.filter||(b.distr>=3&&b.log==10?ih:b.distr==3&&b.log==2?lh:oc)),s.font=Jf(s.font),s.labelFont=Jf(s.labelFont),s._size=s.size(r,null,d,0),s._space=s._rotate=s._incrs=s._found=s._splits=s._values=null,s._size>0&&(Un[d]=!0,s._el=It(Wp,g))}}function Qr(s,d,m,b){let[v,S,E,O]=m,N=d%2,V=0;return N==0&&(O||S)&&(V=d==0&&!v||d==2&&!E?Ke(Vf.size/3):
0),N==1&&(v||E)&&(V=d==1&&!S||d==3&&!O?Ke(Bf.size/2):0),V}let Pl=r.padding=(e.padding||[Qr,Qr,Qr,Qr]).map(s=>ae(de(s,Qr))),kn=r._padding=Pl.map((s,d)=>s(r,d,Un,0)),rt,je=null,Ze=null,Do=o==1?w[0].idxs:null,Yt=null,eo=!1;function El(s,d){if(t=s??[],r.data=r._data=t,o==2){rt=0;for(let m=1;m<w.length;m++)rt+=t[m][0].length}else{t.length==0&&(r.data=r._data=t=[[]]),Yt=t[0],rt=Yt.length;let m=t;if(W==2){m=t.slice();let b=m[0]=Array(rt);for(let v=0;v<rt;v++)b[v]=v}r._data=t=m}if(kr(!0),Qe("setData"),W==
2&&(gr=!0),d!==!1){let m=L;m.auto(r,eo)?Ha():Mn(k,m.min,m.max),Gn=Gn||U.left>=0,Lt=!0,Sr()}}r.setData=El;function Ha(){eo=!0;let s,d;o==1&&(rt>0?(je=Do[0]=0,Ze=Do[1]=rt-1,s=t[0][je],d=t[0][Ze],W==2?(s=je,d=Ze):s==d&&(W==3?[s,d]=ua(s,s,L.log,!1):W==4?[s,d]=Wi(s,s,L.log,!1):L.time?d=s+Ke(86400/P):[s,d]=sa(s,d,Ui,!0))):(je=Do[0]=s=null,Ze=Do[1]=d=null)),Mn(k,s,d)}let Fo,xr,Va,Ia,za,Ba,Ga,Wa,Ua,bt;function Al(s,d,m,b,v,S){s??=hf,m??=Ki,b??="butt",v??=hf,S??="round",s!=Fo&&(h.strokeStyle=Fo=s),v!=xr&&
(h.fillStyle=xr=v),d!=Va&&(h.lineWidth=Va=d),S!=za&&(h.lineJoin=za=S),b!=Ba&&(h.lineCap=Ba=b),m!=Ia&&h.setLineDash(Ia=m)}function Rl(s,d,m,b){d!=xr&&(h.fillStyle=xr=d),s!=Ga&&(h.font=Ga=s),m!=Wa&&(h.textAlign=Wa=m),b!=Ua&&(h.textBaseline=Ua=b)}function Ya(s,d,m,b,v=0){if(b.length>0&&s.auto(r,eo)&&(d==null||d.min==null)){let S=de(je,0),E=de(Ze,b.length-1),O=m.min==null?i0(b,S,E,v,s.distr==3):[m.min,m.max];s.min=Jt(s.min,m.min=O[0]),s.max=pt(s.max,m.max=O[1])}}let Ll={min:null,max:null};function yd(){
for(let b in y){let v=y[b];q[b]==null&&(v.min==null||q[k]!=null&&v.auto(r,eo))&&(q[b]=Ll)}for(let b in y){let v=y[b];q[b]==null&&v.from!=null&&q[v.from]!=null&&(q[b]=Ll)}q[k]!=null&&kr(!0);let s={};for(let b in q){let v=q[b];if(v!=null){let S=s[b]=zr(y[b],m0);if(v.min!=null)ze(S,v);else if(b!=k||o==2)if(rt==0&&S.from==null){let E=S.range(r,null,null,b);S.min=E[0],S.max=E[1]}else S.min=ke,S.max=-ke}}if(rt>0){w.forEach((b,v)=>{if(o==1){let S=b.scale,E=q[S];if(E==null)return;let O=s[S];if(v==0){let N=O.
range(r,O.min,O.max,S);O.min=N[0],O.max=N[1],je=Zt(O.min,t[0]),Ze=Zt(O.max,t[0]),Ze-je>1&&(t[0][je]<O.min&&je++,t[0][Ze]>O.max&&Ze--),b.min=Yt[je],b.max=Yt[Ze]}else b.show&&b.auto&&Ya(O,E,b,t[v],b.sorted);b.idxs[0]=je,b.idxs[1]=Ze}else if(v>0&&b.show&&b.auto){let[S,E]=b.facets,O=S.scale,N=E.scale,[V,I]=t[v],B=s[O],X=s[N];B!=null&&Ya(B,q[O],S,V,S.sorted),X!=null&&Ya(X,q[N],E,I,E.sorted),b.min=E.min,b.max=E.max}});for(let b in s){let v=s[b],S=q[b];if(v.from==null&&(S==null||S.min==null)){let E=v.range(
r,v.min==ke?null:v.min,v.max==-ke?null:v.max,b);v.min=E[0],v.max=E[1]}}}for(let b in s){let v=s[b];if(v.from!=null){let S=s[v.from];if(S.min==null)v.min=v.max=null;else{let E=v.range(r,S.min,S.max,b);v.min=E[0],v.max=E[1]}}}let d={},m=!1;for(let b in s){let v=s[b],S=y[b];if(S.min!=v.min||S.max!=v.max){S.min=v.min,S.max=v.max;let E=S.distr;S._min=E==3?yn(S.min):E==4?Ti(S.min,S.asinh):E==100?S.fwd(S.min):S.min,S._max=E==3?yn(S.max):E==4?Ti(S.max,S.asinh):E==100?S.fwd(S.max):S.max,d[b]=m=!0}}if(m){
w.forEach((b,v)=>{o==2?v>0&&d.y&&(b._paths=null):d[b.scale]&&(b._paths=null)});for(let b in d)gr=!0,Qe("setScale",b);lt&&U.left>=0&&(Gn=Lt=!0)}for(let b in q)q[b]=null}function wd(s){let d=Ni(je-1,0,rt-1),m=Ni(Ze+1,0,rt-1);for(;s[d]==null&&d>0;)d--;for(;s[m]==null&&m<rt-1;)m++;return[d,m]}function vd(){if(rt>0){let s=w.some(d=>d._focus)&&bt!=tn.alpha;s&&(h.globalAlpha=bt=tn.alpha),w.forEach((d,m)=>{if(m>0&&d.show&&(Ol(m,!1),Ol(m,!0),d._paths==null)){let b=bt;bt!=d.alpha&&(h.globalAlpha=bt=d.alpha);
let v=o==2?[0,t[m][0].length-1]:wd(t[m]);d._paths=d.paths(r,m,v[0],v[1]),bt!=b&&(h.globalAlpha=bt=b)}}),w.forEach((d,m)=>{if(m>0&&d.show){let b=bt;bt!=d.alpha&&(h.globalAlpha=bt=d.alpha),d._paths!=null&&$l(m,!1);{let v=d._paths!=null?d._paths.gaps:null,S=d.points.show(r,m,je,Ze,v),E=d.points.filter(r,m,S,v);(S||E)&&(d.points._paths=d.points.paths(r,m,je,Ze,E),$l(m,!0))}bt!=b&&(h.globalAlpha=bt=b),Qe("drawSeries",m)}}),s&&(h.globalAlpha=bt=1)}}function Ol(s,d){let m=d?w[s].points:w[s];m._stroke=m.
stroke(r,s),m._fill=m.fill(r,s)}function $l(s,d){let m=d?w[s].points:w[s],{stroke:b,fill:v,clip:S,flags:E,_stroke:O=m._stroke,_fill:N=m._fill,_width:V=m.width}=m._paths;V=Se(V*be,3);let I=null,B=V%2/2;d&&N==null&&(N=V>0?"#fff":O);let X=m.pxAlign==1&&B>0;if(X&&h.translate(B,B),!d){let pe=kt-V/2,ue=Rt-V/2,oe=mt+V,Z=Ut+V;I=new Path2D,I.rect(pe,ue,oe,Z)}d?Ka(O,V,m.dash,m.cap,N,b,v,E,S):xd(s,O,V,m.dash,m.cap,N,b,v,E,I,S),X&&h.translate(-B,-B)}function xd(s,d,m,b,v,S,E,O,N,V,I){let B=!1;N!=0&&A.forEach(
(X,pe)=>{if(X.series[0]==s){let ue=w[X.series[1]],oe=t[X.series[1]],Z=(ue._paths||So).band;Nn(Z)&&(Z=X.dir==1?Z[0]:Z[1]);let Y,Ee=null;ue.show&&Z&&s0(oe,je,Ze)?(Ee=X.fill(r,pe)||S,Y=ue._paths.clip):Z=null,Ka(d,m,b,v,Ee,E,O,N,V,I,Y,Z),B=!0}}),B||Ka(d,m,b,v,S,E,O,N,V,I)}let Nl=Br|Hi;function Ka(s,d,m,b,v,S,E,O,N,V,I,B){Al(s,d,m,b,v),(N||V||B)&&(h.save(),N&&h.clip(N),V&&h.clip(V)),B?(O&Nl)==Nl?(h.clip(B),I&&h.clip(I),Vo(v,E),Ho(s,S,d)):O&Hi?(Vo(v,E),h.clip(B),Ho(s,S,d)):O&Br&&(h.save(),h.clip(B),I&&
h.clip(I),Vo(v,E),h.restore(),Ho(s,S,d)):(Vo(v,E),Ho(s,S,d)),(N||V||B)&&h.restore()}function Ho(s,d,m){m>0&&(d instanceof Map?d.forEach((b,v)=>{h.strokeStyle=Fo=v,h.stroke(b)}):d!=null&&s&&h.stroke(d))}function Vo(s,d){d instanceof Map?d.forEach((m,b)=>{h.fillStyle=xr=b,h.fill(m)}):d!=null&&s&&h.fill(d)}function kd(s,d,m,b){let v=T[s],S;if(b<=0)S=[0,0];else{let E=v._space=v.space(r,s,d,m,b),O=v._incrs=v.incrs(r,s,d,m,b,E);S=Eh(d,m,O,b,E)}return v._found=S}function qa(s,d,m,b,v,S,E,O,N,V){let I=E%
2/2;M==1&&h.translate(I,I),Al(O,E,N,V,O),h.beginPath();let B,X,pe,ue,oe=v+(b==0||b==3?-S:S);m==0?(X=v,ue=oe):(B=v,pe=oe);for(let Z=0;Z<s.length;Z++)d[Z]!=null&&(m==0?B=pe=s[Z]:X=ue=s[Z],h.moveTo(B,X),h.lineTo(pe,ue));h.stroke(),M==1&&h.translate(-I,-I)}function Sd(s){let d=!0;return T.forEach((m,b)=>{if(!m.show)return;let v=y[m.scale];if(v.min==null){m._show&&(d=!1,m._show=!1,kr(!1));return}else m._show||(d=!1,m._show=!0,kr(!1));let S=m.side,E=S%2,{min:O,max:N}=v,[V,I]=kd(b,O,N,E==0?te:z);if(I==
0)return;let B=v.distr==2,X=m._splits=m.splits(r,b,O,N,V,I,B),pe=v.distr==2?X.map(Y=>Yt[Y]):X,ue=v.distr==2?Yt[X[1]]-Yt[X[0]]:V,oe=m._values=m.values(r,m.filter(r,pe,b,I,ue),b,I,ue);m._rotate=S==2?m.rotate(r,oe,b,I):0;let Z=m._size;m._size=zt(m.size(r,oe,b,s)),Z!=null&&m._size!=Z&&(d=!1)}),d}function Md(s){let d=!0;return Pl.forEach((m,b)=>{let v=m(r,b,Un,s);v!=kn[b]&&(d=!1),kn[b]=v}),d}function Cd(){for(let s=0;s<T.length;s++){let d=T[s];if(!d.show||!d._show)continue;let m=d.side,b=m%2,v,S,E=d.
stroke(r,s),O=m==0||m==3?-1:1,[N,V]=d._found;if(d.label!=null){let ct=d.labelGap*O,Ct=Ke((d._lpos+ct)*be);Rl(d.labelFont[0],E,"center",m==2?"top":pf),h.save(),b==1?(v=S=0,h.translate(Ct,Ke(Rt+Ut/2)),h.rotate((m==3?-ia:ia)/2)):(v=Ke(kt+mt/2),S=Ct);let qn=nc(d.label)?d.label(r,s,N,V):d.label;h.fillText(qn,v,S),h.restore()}if(V==0)continue;let I=y[d.scale],B=b==0?mt:Ut,X=b==0?kt:Rt,pe=d._splits,ue=I.distr==2?pe.map(ct=>Yt[ct]):pe,oe=I.distr==2?Yt[pe[1]]-Yt[pe[0]]:N,Z=d.ticks,Y=d.border,Ee=Z.show?Z.
size:0,De=Ke(Ee*be),et=Ke((d.alignTo==2?d._size-Ee-d.gap:d.gap)*be),xe=d._rotate*-ia/180,Fe=C(d._pos*be),St=(De+et)*O,ft=Fe+St;S=b==0?ft:0,v=b==1?ft:0;let $t=d.font[0],Kt=d.align==1?Dr:d.align==2?Si:xe>0?Dr:xe<0?Si:b==0?"center":m==3?Si:Dr,on=xe||b==1?"middle":m==2?"top":pf;Rl($t,E,Kt,on);let Mt=d.font[1]*d.lineGap,Nt=pe.map(ct=>C(l(ct,I,B,X))),qt=d._values;for(let ct=0;ct<qt.length;ct++){let Ct=qt[ct];if(Ct!=null){b==0?v=Nt[ct]:S=Nt[ct],Ct=""+Ct;let qn=Ct.indexOf(`
`)==-1?[Ct]:Ct.split(/\n/gm);for(let ut=0;ut<qn.length;ut++){let es=qn[ut];xe?(h.save(),h.translate(v,S+ut*Mt),h.rotate(xe),h.fillText(es,0,0),h.restore()):h.fillText(es,v,S+ut*Mt)}}}Z.show&&qa(Nt,Z.filter(r,ue,s,V,oe),b,m,Fe,De,Se(Z.width*be,3),Z.stroke(r,s),Z.dash,Z.cap);let an=d.grid;an.show&&qa(Nt,an.filter(r,ue,s,V,oe),b,b==0?2:1,b==0?Rt:kt,b==0?Ut:mt,Se(an.width*be,3),an.stroke(r,s),an.dash,an.cap),Y.show&&qa([Fe],[1],b==0?1:0,b==0?1:2,b==1?Rt:kt,b==1?Ut:mt,Se(Y.width*be,3),Y.stroke(r,s),Y.
dash,Y.cap)}Qe("drawAxes")}function kr(s){w.forEach((d,m)=>{m>0&&(d._paths=null,s&&(o==1?(d.min=null,d.max=null):d.facets.forEach(b=>{b.min=null,b.max=null})))})}let Io=!1,ja=!1,to=[];function Td(){ja=!1;for(let s=0;s<to.length;s++)Qe(...to[s]);to.length=0}function Sr(){Io||(x0(Dl),Io=!0)}function Pd(s,d=!1){Io=!0,ja=d,s(r),Dl(),d&&to.length>0&&queueMicrotask(Td)}r.batch=Pd;function Dl(){if(Da&&(yd(),Da=!1),gr&&(dd(),gr=!1),$o){if(Re(_,Dr,Ce),Re(_,"top",We),Re(_,wo,te),Re(_,vo,z),Re(x,Dr,Ce),Re(
x,"top",We),Re(x,wo,te),Re(x,vo,z),Re(g,wo,pn),Re(g,vo,In),p.width=Ke(pn*be),p.height=Ke(In*be),T.forEach(({_el:s,_show:d,_size:m,_pos:b,side:v})=>{if(s!=null)if(d){let S=v===3||v===0?m:0,E=v%2==1;Re(s,E?"left":"top",b-S),Re(s,E?"width":"height",m),Re(s,E?"top":"left",E?We:Ce),Re(s,E?"height":"width",E?z:te),Oi(s,tr)}else Tt(s,tr)}),Fo=xr=Va=za=Ba=Ga=Wa=Ua=Ia=null,bt=1,oo(!0),Ce!=br||We!=zn||te!=en||z!=Bn){kr(!1);let s=te/en,d=z/Bn;if(lt&&!Gn&&U.left>=0){U.left*=s,U.top*=d,Mr&&fn(Mr,Ke(U.left),0,
te,z),Cr&&fn(Cr,0,Ke(U.top),te,z);for(let m=0;m<Ot.length;m++){let b=Ot[m];b!=null&&(wr[m]*=s,vr[m]*=d,fn(b,zt(wr[m]),zt(vr[m]),te,z))}}if(Pe.show&&!No&&Pe.left>=0&&Pe.width>0){Pe.left*=s,Pe.width*=s,Pe.top*=d,Pe.height*=d;for(let m in ti)Re(Er,m,Pe[m])}br=Ce,zn=We,en=te,Bn=z}Qe("setSize"),$o=!1}pn>0&&In>0&&(h.clearRect(0,0,p.width,p.height),Qe("drawClear"),F.forEach(s=>s()),Qe("draw")),Pe.show&&No&&(zo(Pe),No=!1),lt&&Gn&&(Kn(null,!0,!1),Gn=!1),ne.show&&ne.live&&Lt&&(Qa(),Lt=!1),c||(c=!0,r.status=
1,Qe("ready")),eo=!1,Io=!1}r.redraw=(s,d)=>{gr=d||!1,s!==!1?Mn(k,L.min,L.max):Sr()};function Za(s,d){let m=y[s];if(m.from==null){if(rt==0){let b=m.range(r,d.min,d.max,s);d.min=b[0],d.max=b[1]}if(d.min>d.max){let b=d.min;d.min=d.max,d.max=b}if(rt>1&&d.min!=null&&d.max!=null&&d.max-d.min<1e-16)return;s==k&&m.distr==2&&rt>0&&(d.min=Zt(d.min,t[0]),d.max=Zt(d.max,t[0]),d.min==d.max&&d.max++),q[s]=d,Da=!0,Sr()}}r.setScale=Za;let Ja,Xa,Mr,Cr,Fl,Hl,Tr,Pr,Vl,Il,Te,$e,Sn=!1,ot=U.drag,Je=ot.x,Xe=ot.y;lt&&(U.
x&&(Ja=It(Yp,x)),U.y&&(Xa=It(Kp,x)),L.ori==0?(Mr=Ja,Cr=Xa):(Mr=Xa,Cr=Ja),Te=U.left,$e=U.top);let Pe=r.select=ze({show:!0,over:!0,left:0,width:0,top:0,height:0},e.select),Er=Pe.show?It(Up,Pe.over?x:_):null;function zo(s,d){if(Pe.show){for(let m in s)Pe[m]=s[m],m in ti&&Re(Er,m,s[m]);d!==!1&&Qe("setSelect")}}r.setSelect=zo;function Ed(s){if(w[s].show)Ge&&Oi(Ne[s],tr);else if(Ge&&Tt(Ne[s],tr),lt){let m=yr?Ot[0]:Ot[s];m!=null&&fn(m,-10,-10,te,z)}}function Mn(s,d,m){Za(s,{min:d,max:m})}function nn(s,d,m,b){
d.focus!=null&&$d(s),d.show!=null&&w.forEach((v,S)=>{S>0&&(s==S||s==null)&&(v.show=d.show,Ed(S),o==2?(Mn(v.facets[0].scale,null,null),Mn(v.facets[1].scale,null,null)):Mn(v.scale,null,null),Sr())}),m!==!1&&Qe("setSeries",s,d),b&&ao("setSeries",r,s,d)}r.setSeries=nn;function Ad(s,d){ze(A[s],d)}function Rd(s,d){s.fill=ae(s.fill||null),s.dir=de(s.dir,-1),d=d??A.length,A.splice(d,0,s)}function Ld(s){s==null?A.length=0:A.splice(s,1)}r.addBand=Rd,r.setBand=Ad,r.delBand=Ld;function Od(s,d){w[s].alpha=d,
lt&&Ot[s]!=null&&(Ot[s].style.opacity=d),Ge&&Ne[s]&&(Ne[s].style.opacity=d)}let hn,Cn,Yn,Ar={focus:!0};function $d(s){if(s!=Yn){let d=s==null,m=tn.alpha!=1;w.forEach((b,v)=>{if(o==1||v>0){let S=d||v==0||v==s;b._focus=d?null:S,m&&Od(v,S?1:tn.alpha)}}),Yn=s,m&&Sr()}}Ge&&_r&&st(gf,ge,s=>{U._lock||(Wn(s),Yn!=null&&nn(null,Ar,!0,Ve.setSeries))});function rn(s,d,m){let b=y[d];m&&(s=s/be-(b.ori==1?We:Ce));let v=te;b.ori==1&&(v=z,s=v-s),b.dir==-1&&(s=v-s);let S=b._min,E=b._max,O=s/v,N=S+(E-S)*O,V=b.distr;
return V==3?Vr(10,N):V==4?c0(N,b.asinh):V==100?b.bwd(N):N}function Nd(s,d){let m=rn(s,k,d);return Zt(m,t[0],je,Ze)}r.valToIdx=s=>Zt(s,t[0]),r.posToIdx=Nd,r.posToVal=rn,r.valToPos=(s,d,m)=>y[d].ori==0?a(s,y[d],m?mt:te,m?kt:0):i(s,y[d],m?Ut:z,m?Rt:0),r.setCursor=(s,d,m)=>{Te=s.left,$e=s.top,Kn(null,d,m)};function zl(s,d){Re(Er,Dr,Pe.left=s),Re(Er,wo,Pe.width=d)}function Bl(s,d){Re(Er,"top",Pe.top=s),Re(Er,vo,Pe.height=d)}let no=L.ori==0?zl:Bl,ro=L.ori==1?zl:Bl;function Dd(){if(Ge&&ne.live)for(let s=o==
2?1:0;s<w.length;s++){if(s==0&&At)continue;let d=ne.values[s],m=0;for(let b in d)Qt[s][m++].firstChild.nodeValue=d[b]}}function Qa(s,d){if(s!=null&&(s.idxs?s.idxs.forEach((m,b)=>{ve[b]=m}):h0(s.idx)||ve.fill(s.idx),ne.idx=ve[0]),Ge&&ne.live){for(let m=0;m<w.length;m++)(m>0||o==1&&!At)&&Fd(m,ve[m]);Dd()}Lt=!1,d!==!1&&Qe("setLegend")}r.setLegend=Qa;function Fd(s,d){let m=w[s],b=s==0&&W==2?Yt:t[s],v;At?v=m.values(r,s,d)??xn:(v=m.value(r,d==null?null:b[d],s,d),v=v==null?xn:{_:v}),ne.values[s]=v}function Kn(s,d,m){
Vl=Te,Il=$e,[Te,$e]=U.move(r,Te,$e),U.left=Te,U.top=$e,lt&&(Mr&&fn(Mr,Ke(Te),0,te,z),Cr&&fn(Cr,0,Ke($e),te,z));let b,v=je>Ze;hn=ke,Cn=null;let S=L.ori==0?te:z,E=L.ori==1?te:z;if(Te<0||rt==0||v){b=U.idx=null;for(let O=0;O<w.length;O++){let N=Ot[O];N!=null&&fn(N,-10,-10,te,z)}_r&&nn(null,Ar,!0,s==null&&Ve.setSeries),ne.live&&(ve.fill(b),Lt=!0)}else{let O,N,V;o==1&&(O=L.ori==0?Te:$e,N=rn(O,k),b=U.idx=Zt(N,t[0],je,Ze),V=H(t[0][b],L,S,0));let I=-10,B=-10,X=0,pe=0,ue=!0,oe="",Z="";for(let Y=o==2?1:0;Y<
w.length;Y++){let Ee=w[Y],De=ve[Y],et=De==null?null:o==1?t[Y][De]:t[Y][1][De],xe=U.dataIdx(r,Y,b,N),Fe=xe==null?null:o==1?t[Y][xe]:t[Y][1][xe];if(Lt=Lt||Fe!=et||xe!=De,ve[Y]=xe,Y>0&&Ee.show){let St=xe==null?-10:xe==b?V:H(o==1?t[0][xe]:t[Y][0][xe],L,S,0),ft=Fe==null?-10:J(Fe,o==1?y[Ee.scale]:y[Ee.facets[1].scale],E,0);if(_r&&Fe!=null){let $t=L.ori==1?Te:$e,Kt=qe(tn.dist(r,Y,xe,ft,$t));if(Kt<hn){let on=tn.bias;if(on!=0){let Mt=rn($t,Ee.scale),Nt=Fe>=0?1:-1,qt=Mt>=0?1:-1;qt==Nt&&(qt==1?on==1?Fe>=Mt:
Fe<=Mt:on==1?Fe<=Mt:Fe>=Mt)&&(hn=Kt,Cn=Y)}else hn=Kt,Cn=Y}}if(Lt||yr){let $t,Kt;L.ori==0?($t=St,Kt=ft):($t=ft,Kt=St);let on,Mt,Nt,qt,an,ct,Ct=!0,qn=it.bbox;if(qn!=null){Ct=!1;let ut=qn(r,Y);Nt=ut.left,qt=ut.top,on=ut.width,Mt=ut.height}else Nt=$t,qt=Kt,on=Mt=it.size(r,Y);if(ct=it.fill(r,Y),an=it.stroke(r,Y),yr)Y==Cn&&hn<=tn.prox&&(I=Nt,B=qt,X=on,pe=Mt,ue=Ct,oe=ct,Z=an);else{let ut=Ot[Y];ut!=null&&(wr[Y]=Nt,vr[Y]=qt,Sf(ut,on,Mt,Ct),xf(ut,ct,an),fn(ut,zt(Nt),zt(qt),te,z))}}}}if(yr){let Y=tn.prox,Ee=Yn==
null?hn<=Y:hn>Y||Cn!=Yn;if(Lt||Ee){let De=Ot[0];De!=null&&(wr[0]=I,vr[0]=B,Sf(De,X,pe,ue),xf(De,oe,Z),fn(De,zt(I),zt(B),te,z))}}}if(Pe.show&&Sn)if(s!=null){let[O,N]=Ve.scales,[V,I]=Ve.match,[B,X]=s.cursor.sync.scales,pe=s.cursor.drag;if(Je=pe._x,Xe=pe._y,Je||Xe){let{left:ue,top:oe,width:Z,height:Y}=s.select,Ee=s.scales[B].ori,De=s.posToVal,et,xe,Fe,St,ft,$t=O!=null&&V(O,B),Kt=N!=null&&I(N,X);$t&&Je?(Ee==0?(et=ue,xe=Z):(et=oe,xe=Y),Fe=y[O],St=H(De(et,B),Fe,S,0),ft=H(De(et+xe,B),Fe,S,0),no(Jt(St,ft),
qe(ft-St))):no(0,S),Kt&&Xe?(Ee==1?(et=ue,xe=Z):(et=oe,xe=Y),Fe=y[N],St=J(De(et,X),Fe,E,0),ft=J(De(et+xe,X),Fe,E,0),ro(Jt(St,ft),qe(ft-St))):ro(0,E)}else ni()}else{let O=qe(Vl-Fl),N=qe(Il-Hl);if(L.ori==1){let X=O;O=N,N=X}Je=ot.x&&O>=ot.dist,Xe=ot.y&&N>=ot.dist;let V=ot.uni;V!=null?Je&&Xe&&(Je=O>=V,Xe=N>=V,!Je&&!Xe&&(N>O?Xe=!0:Je=!0)):ot.x&&ot.y&&(Je||Xe)&&(Je=Xe=!0);let I,B;Je&&(L.ori==0?(I=Tr,B=Te):(I=Pr,B=$e),no(Jt(I,B),qe(B-I)),Xe||ro(0,E)),Xe&&(L.ori==1?(I=Tr,B=Te):(I=Pr,B=$e),ro(Jt(I,B),qe(B-
I)),Je||no(0,S)),!Je&&!Xe&&(no(0,0),ro(0,0))}if(ot._x=Je,ot._y=Xe,s==null){if(m){if(Ql!=null){let[O,N]=Ve.scales;Ve.values[0]=O!=null?rn(L.ori==0?Te:$e,O):null,Ve.values[1]=N!=null?rn(L.ori==1?Te:$e,N):null}ao(Mi,r,Te,$e,te,z,b)}if(_r){let O=m&&Ve.setSeries,N=tn.prox;Yn==null?hn<=N&&nn(Cn,Ar,!0,O):hn>N?nn(null,Ar,!0,O):Cn!=Yn&&nn(Cn,Ar,!0,O)}}Lt&&(ne.idx=b,Qa()),d!==!1&&Qe("setCursor")}let Tn=null;Object.defineProperty(r,"rect",{get(){return Tn==null&&oo(!1),Tn}});function oo(s=!1){s?Tn=null:(Tn=
x.getBoundingClientRect(),Qe("syncRect",Tn))}function Gl(s,d,m,b,v,S,E){U._lock||Sn&&s!=null&&s.movementX==0&&s.movementY==0||(ei(s,d,m,b,v,S,E,!1,s!=null),s!=null?Kn(null,!0,!0):Kn(d,!0,!1))}function ei(s,d,m,b,v,S,E,O,N){if(Tn==null&&oo(!1),Wn(s),s!=null)m=s.clientX-Tn.left,b=s.clientY-Tn.top;else{if(m<0||b<0){Te=-10,$e=-10;return}let[V,I]=Ve.scales,B=d.cursor.sync,[X,pe]=B.values,[ue,oe]=B.scales,[Z,Y]=Ve.match,Ee=d.axes[0].side%2==1,De=L.ori==0?te:z,et=L.ori==1?te:z,xe=Ee?S:v,Fe=Ee?v:S,St=Ee?
b:m,ft=Ee?m:b;if(ue!=null?m=Z(V,ue)?l(X,y[V],De,0):-10:m=De*(St/xe),oe!=null?b=Y(I,oe)?l(pe,y[I],et,0):-10:b=et*(ft/Fe),L.ori==1){let $t=m;m=b,b=$t}}N&&(d==null||d.cursor.event.type==Mi)&&((m<=1||m>=te-1)&&(m=Qn(m,te)),(b<=1||b>=z-1)&&(b=Qn(b,z))),O?(Fl=m,Hl=b,[Tr,Pr]=U.move(r,m,b)):(Te=m,$e=b)}let ti={width:0,height:0,left:0,top:0};function ni(){zo(ti,!1)}let Wl,Ul,Yl,Kl;function ql(s,d,m,b,v,S,E){Sn=!0,Je=Xe=ot._x=ot._y=!1,ei(s,d,m,b,v,S,E,!0,!1),s!=null&&(st(Ci,Ri,jl,!1),ao(mf,r,Tr,Pr,te,z,null));
let{left:O,top:N,width:V,height:I}=Pe;Wl=O,Ul=N,Yl=V,Kl=I}function jl(s,d,m,b,v,S,E){Sn=ot._x=ot._y=!1,ei(s,d,m,b,v,S,E,!1,!0);let{left:O,top:N,width:V,height:I}=Pe,B=V>0||I>0,X=Wl!=O||Ul!=N||Yl!=V||Kl!=I;if(B&&X&&zo(Pe),ot.setScale&&B&&X){let pe=O,ue=V,oe=N,Z=I;if(L.ori==1&&(pe=N,ue=I,oe=O,Z=V),Je&&Mn(k,rn(pe,k),rn(pe+ue,k)),Xe)for(let Y in y){let Ee=y[Y];Y!=k&&Ee.from==null&&Ee.min!=ke&&Mn(Y,rn(oe+Z,Y),rn(oe,Y))}ni()}else U.lock&&(U._lock=!U._lock,Kn(d,!0,s!=null));s!=null&&(mr(Ci,Ri),ao(Ci,r,
Te,$e,te,z,null))}function Hd(s,d,m,b,v,S,E){if(U._lock)return;Wn(s);let O=Sn;if(Sn){let N=!0,V=!0,I=10,B,X;L.ori==0?(B=Je,X=Xe):(B=Xe,X=Je),B&&X&&(N=Te<=I||Te>=te-I,V=$e<=I||$e>=z-I),B&&N&&(Te=Te<Tr?0:te),X&&V&&($e=$e<Pr?0:z),Kn(null,!0,!0),Sn=!1}Te=-10,$e=-10,ve.fill(null),Kn(null,!0,!0),O&&(Sn=O)}function Zl(s,d,m,b,v,S,E){U._lock||(Wn(s),Ha(),ni(),s!=null&&ao(_f,r,Te,$e,te,z,null))}function Jl(){T.forEach(Ah),Fa(r.width,r.height,!0)}nr(la,Hr,Jl);let Rr={};Rr.mousedown=ql,Rr.mousemove=Gl,Rr.mouseup=
jl,Rr.dblclick=Zl,Rr.setSeries=(s,d,m,b)=>{let v=Ve.match[2];m=v(r,d,m),m!=-1&&nn(m,b,!0,!1)},lt&&(st(mf,x,ql),st(Mi,x,Gl),st(bf,x,s=>{Wn(s),oo(!1)}),st(gf,x,Hd),st(_f,x,Zl),Vi.add(r),r.syncRect=oo);let Bo=r.hooks=e.hooks||{};function Qe(s,d,m){ja?to.push([s,d,m]):s in Bo&&Bo[s].forEach(b=>{b.call(null,r,d,m)})}(e.plugins||[]).forEach(s=>{for(let d in s.hooks)Bo[d]=(Bo[d]||[]).concat(s.hooks[d])});let Xl=(s,d,m)=>m,Ve=ze({key:null,setSeries:!1,filters:{pub:Ef,sub:Ef},scales:[k,w[1]?w[1].scale:null],
match:[Af,Af,Xl],values:[null,null]},U.sync);Ve.match.length==2&&Ve.match.push(Xl),U.sync=Ve;let Ql=Ve.key,ri=Cc(Ql);function ao(s,d,m,b,v,S,E){Ve.filters.pub(s,d,m,b,v,S,E)&&ri.pub(s,d,m,b,v,S,E)}ri.sub(r);function Vd(s,d,m,b,v,S,E){Ve.filters.sub(s,d,m,b,v,S,E)&&Rr[s](null,d,m,b,v,S,E)}r.pub=Vd;function Id(){ri.unsub(r),Vi.delete(r),Vn.clear(),$i(la,Hr,Jl),u.remove(),ge?.remove(),Qe("destroy")}r.destroy=Id;function oi(){Qe("init",e,t),El(t||e.data,!1),q[k]?Za(k,q[k]):Ha(),No=Pe.show&&(Pe.width>
0||Pe.height>0),Gn=Lt=!0,Fa(e.width,e.height)}return w.forEach(Tl),T.forEach(_d),n?n instanceof HTMLElement?(n.appendChild(u),oi()):n(r,oi):oi(),r}Be.assign=ze;Be.fmtNum=Yi;Be.rangeNum=sa;Be.rangeLog=ua;Be.rangeAsinh=Wi;Be.orient=or;Be.pxRatio=be;Be.join=v0;Be.fmtDate=qi,Be.tzDate=L0;Be.sync=Cc;{Be.addGap=hh,Be.clipGaps=ha;let e=Be.paths={points:Lc};e.linear=$c,e.stepped=gh,e.bars=_h,e.spline=wh}function ar(e,t={}){let n={stroke:_e("line"),width:1};return{stroke:_e("muted"),font:`11px ${getComputedStyle(document.body).fontFamily}`,grid:n,ticks:{show:!1},values:(r,o)=>o.map(a=>a===null?"":e(a)),...t}}var _a=e=>ar(t=>String(e[t]??""),{incrs:[1,2,5,10,20,50,100,200,500,1e3],grid:{show:!1},size:26}),ya=e=>({time:!1,range:[-.5,e.length-.5]});function wa(e){let{draw:t,height:n,onPoint:r}=e,o=Dt(null),{width:a}=uo(o),i=_n();return gt(()=>{if(!o.current||a===0)return;let{data:l,options:c}=t(),u=new Be(
{...c,width:a,height:n,legend:{show:!1},cursor:{y:!1,points:{show:!1},drag:{x:!1,y:!1}},hooks:{...c.hooks,setCursor:[p=>r(p.cursor.idx??void 0)]}},l,o.current);return()=>u.destroy()},[t,r,a,n,i]),f("div",{class:"plot",role:"img","aria-label":e.label,style:{height:`${n}px`},ref:o})}var Hc=e=>e.layers.map((t,n)=>({...t,colour:cf(n)})).filter(t=>t.values.some(n=>n>0)),Rh=le(0,53).map(e=>2**e);function Lh(e,t){let n=r=>({unit:1,values:()=>r});return Be.paths.bars?.({size:[.8,56],disp:{y0:n(e),y1:n(t)}})}function Oh(e){let t=e.x.at(-1)??0;return{...e,x:[...e.x,t+(t-(e.x.at(-2)??t-1))],layers:e.layers.map(n=>({...n,values:[...n.values,n.values.at(-1)??0]}))}}function $h(e){let t=e.x_unit==="identifier",n=e.x.map(()=>0),r=Hc(e).map(i=>{let l=n;n=l.map((h,g)=>h+(Number(i.values[g])||
0));let c=t?Lh(l,n):Be.paths.stepped?.({align:1}),u=_e(i.colour);return{values:n,series:{paths:c,fill:u,stroke:u,width:0,points:{show:!1}}}}).reverse(),o=t?_a(e.x):ar(i=>G(i,e.x_unit),{size:26,space:80,grid:{show:!1}}),a=e.y_unit==="bytes"?{incrs:Rh}:{};return{data:[t?le(0,e.x.length):e.x,...r.map(i=>i.values)],options:{series:[{},...r.map(i=>i.series)],scales:{x:t?ya(e.x):{time:!1},y:{range:(i,l,c)=>[0,c*1.05||1]}},axes:[o,ar(i=>G(i,e.y_unit),{size:64,...a})]}}}function va(e){let t=re(()=>e.chart.
x_unit==="identifier"?e.chart:Oh(e.chart),[e.chart]),[n,r]=me(),o=Xo(()=>$h(t),[t]),a=n!==void 0,i=a?`: ${G(t.x[n],t.x_unit)}`:"";return f(fe,{title:t.title,action:f("span",{class:"muted",children:t.x_label+i}),children:[f(wa,{label:t.title,height:200,draw:o,onPoint:r}),f("div",{class:"legend",children:Hc(t).map(l=>f(yt,{colour:l.colour,children:[l.label," ",a&&f("b",{children:G(l.values[n],t.y_unit)})]},l.label))})]})}function Nh({overview:e}){let t=j(e.tables,"buffers")??j(e.tables,"memory_holders");return t?f(fe,{title:t.title,class:"filling",children:[f("p",{class:"muted",children:t.description}),f(we,{load:()=>at(e.run,t),children:n=>f(sn,{name:t.name,columns:n,links:$n(e,t.name,n)})})]}):null}function Vc({overview:e,runs:t}){if(!Ft(e,"memory"))return f(He,{title:"This run says nothing of memory",command:`XLA_FLAGS=--xla_dump_to=LOGDIR python train.py
tbforge convert LOGDIR`,others:{runs:t,view:"memory"},children:"It comes from compiled programs and from allocators. PyTorch needs profile_memory=True."});let n=["out_of_memory","no_donation"];return f(Q,{children:[f(ln,{findings:e.findings.filter(({code:r})=>n.includes(r))}),f("div",{class:"cards",children:[e.charts.filter(gi).map(r=>f(va,{chart:r},r.title)),f(gn,{overview:e,title:"The peak by layer",table:"memory_by_scope",keeps:()=>!0,mostRows:7,columns:["scope","kind","bytes","percent"]})]}),
f(Nh,{overview:e})]})}function Dh({table:{title:e,columns:t}}){return f(fe,{title:e,children:f("ol",{class:"opportunities",children:le(0,Ue(t)).map(n=>{let r=a=>Ye(t,a,n),o=Number(r("saving_percent"));return f("li",{children:[f("b",{class:"bar",style:{"--share":wt(o,100)},children:[G(Number(r("saving_us")),"us")," a step (",G(o,"percent"),")"]}),f("div",{children:[f("p",{children:[r("cause")," ",f("code",{class:"muted",children:r("location")})]}),f(wi,{text:r("advice")})]})]},n)})})})}function Fh({table:e,overview:t}){
let n=f("button",{type:"button",class:"link",onClick:()=>Ae("tables",{table:e.name}),children:[Ie(e.row_count,"row")," \u2192"]}),r=e.columns.filter(o=>!o.is_detail).length>5;return f(fe,{title:e.title,class:r?"wide":"",action:n,children:f($r,{columns:e.columns,links:$n(t,e.name,e.columns)})})}function Ic({title:e,notes:t}){return t.length===0?null:f(fe,{title:e,class:t[0]?.is_failure?"failures":"",children:f("ul",{class:"notes",children:t.map(({message:n})=>f("li",{children:n},n))})})}function Hh({
overview:e}){let[t,n,...r]=e.charts.map(i=>f(va,{chart:i},i.title)),[o,...a]=e.tables.filter(i=>Ue(i.columns)>0&&i.name!=="opportunities").map(i=>f(Fh,{table:i,overview:e},i.name));return f("div",{class:"cards",children:[t,o,n,...a,...r]})}function zc({overview:e}){let t=j(e.tables,"opportunities");return f(Q,{children:[f("hgroup",{children:[f("h1",{children:e.measured}),e.headline&&f("p",{class:"muted",children:Gs(e.headline)})]}),f(Ic,{title:"Some input was lost",notes:e.notes.filter(n=>n.is_failure)}),
t&&f(Dh,{table:t}),f(ln,{findings:e.findings,overview:e}),e.findings.length===0&&f("p",{class:"muted",children:"No findings."}),f("dl",{class:"figures",children:e.figures.map(({name:n,label:r,value:o,unit:a})=>f("div",{children:[f("dt",{children:r}),f("dd",{children:G(o,a)})]},n))}),f(Hh,{overview:e}),f(Ic,{title:"Notes",notes:e.notes.filter(n=>!n.is_failure)})]})}var[Co,Yr,tl]=[520,96,40];function Vh(e){return le(0,Ue(e)).map(t=>{let n=a=>Number(Ye(e,a,t)),[r,o]=[Math.log10(n("flops")/n("bytes")),Math.log10(n("flops_per_s"))];return{row:t,x:r,y:o,us:n("self_us")}}).filter(({x:t,y:n})=>Number.isFinite(t+n))}function Bc(e){let t=e.reduce((r,o)=>Math.min(r,o)),n=e.reduce((r,o)=>Math.max(r,o));return[Math.floor(t-.1),Math.ceil(n+.1)]}function Ih({chart:e,ops:t}){let[n,r]=se("search"),[o,a]=me(),i=re(()=>Vh(t),[t]),l=Math.log10(e.bytes_per_s),c=e.roofs.map(y=>({
...y,y:Math.log10(y.flops_per_s)})),[u,p]=Bc([...i.map(({x:y})=>y),...c.map(({y})=>y-l)]),[h,g]=Bc([...i,...c].map(({y})=>y)),_=i.reduce((y,{us:A})=>Math.max(y,A),0),x=(y,A)=>Yr+(y-u)/(p-u)*(A-Yr-24),M=y=>10+(g-y)/(g-h)*(Co-tl-10),C=(y,A)=>Ye(t,A,y.row);function P(y,A){let[k,$]=[_e("line"),_e("muted")],F=(R,D,L,W)=>{y.fillStyle=k,y.fillRect(R,D,L,W),y.fillStyle=$};y.textAlign="right";for(let R of le(h,g+1))F(Yr,M(R),A-Yr-24,1),y.fillText(G(10**R,"flops_per_s"),Yr-8,M(R));y.textAlign="center";for(let R of le(
u,p+1))F(x(R,A),10,1,Co-tl-10),y.fillText(G(10**R),x(R,A),Co-tl+12);y.fillText("FLOPs per byte",(Yr+A)/2,Co-8)}function w(y,A){P(y,A),y.strokeStyle=y.fillStyle=_e("text"),y.textAlign="right";for(let{label:R,y:D,flops_per_s:L}of c){let W=Math.max(u,h-l);y.beginPath(),y.moveTo(x(W,A),M(W+l)),y.lineTo(x(D-l,A),M(D)),y.lineTo(x(p,A),M(D)),y.stroke(),y.fillText(`${R}: ${G(L,"flops_per_s")}`,A-28,M(D)-8)}let k=Vt(n),[$,F]=[_e("layer-1"),_e("layer-0")];for(let R of i){let D=`${C(R,"name")} ${C(R,"scope")}`.
toLowerCase();y.globalAlpha=k(D)?.6:.06,y.fillStyle=C(R,"bound")==="memory"?$:F,y.beginPath(),y.arc(x(R.x,A),M(R.y),2+12*Math.sqrt(R.us/_),0,7),y.fill()}}function T(y,A,k){let $=R=>Math.hypot(x(R.x,k)-y,M(R.y)-A),F=i.reduce((R,D)=>$(D)<$(R)?D:R,i[0]);a(F&&$(F)<30?F:void 0)}return f(fe,{title:e.title,children:[f("div",{class:"toolbar",children:[f(Ht,{label:"Search ops and layers",value:n,onInput:r}),f("output",{children:o?`${C(o,"name")} in ${C(o,"scope")||"no layer"}: ${G(o.us,"us")}, ${G(j(t,"r\
oofline_percent")?.values[o.row],"percent")} of its roofline`:`${Ie(i.length,"op")} with known FLOPs and bytes. A point's area grows with its time; click it for details.`}),f(yt,{colour:"layer-1",children:"bound by memory"}),f(yt,{colour:"layer-0",children:"bound by compute"})]}),f(na,{label:"Roofline",height:Co,draw:w,drawsAnew:[n],onPoint:T,onClick:()=>o&&bo(C(o,"name"),C(o,"module"),C(o,"placement"))})]})}function Gc({overview:e,runs:t}){let n=e.rooflines?.[0],r=j(e.tables,"ops");return!n||!r||
!Ft(e,"roofline")?f(He,{title:"This run has no roofline",command:`with jax.profiler.trace(LOGDIR):
    train()
tbforge.convert(LOGDIR)`,others:{runs:t,view:"roofline"},children:"It needs the FLOPs and bytes of the ops, and a GPU or TPU whose peaks are known."}):f(we,{load:()=>at(e.run,r),children:o=>f(Ih,{chart:n,ops:o})})}var Wc=24,zh=.001,Bh=.02,Uc=[212,28,150,280,350,185,50];function Gh(e){let t=e.ancestors().findLast(n=>(n.parent?.children?.length??0)>1);return Uc[Math.max(0,t?.parent?.children?.indexOf(t)??0)%Uc.length]}function Yc(e){let{zoom:t,unit:n,matches:r}=e,o=t.x1-t.x0,a=t.ancestors().slice(1).reverse(),i=(a[0]??t).data.total,l=[...a,...t.descendants().filter(u=>u===t||u.x1-u.x0>zh*o)],c=1+l.reduce((u,p)=>Math.max(u,p.depth),0);return f("div",{class:"flame",children:f("div",{style:{height:`${c*Wc}px`},
children:l.map(u=>{let{label:p,path:h,total:g,self:_}=u.data,x=u.depth<=t.depth,M=u.x1-u.x0<Bh*o,C=r?!r.frames.has(u):u.depth<t.depth,P=`${G(g,n)}, ${G(100*g/i,"percent")} of all`;return f("button",{type:"button",tabIndex:x||u.parent===t?0:-1,class:`${C?"faint":""} ${M?"narrow":""}`,style:{"--hue":Gh(u),top:`${u.depth*Wc}px`,left:x?"0":wt(u.x0-t.x0,o),width:x?"100%":wt(u.x1-u.x0,o)},title:`${h||p}
${P}; self ${G(_,n)}`,onClick:()=>e.onZoom(u),children:[p," ",f("span",{children:G(g,n)})]},`${u.depth} ${u.x0} ${h}`)})})})}function Wh(e){var t=0,n=e.children,r=n&&n.length;if(!r)t=1;else for(;--r>=0;)t+=n[r].value;e.value=t}function Uh(){return this.eachAfter(Wh)}function Yh(e,t){let n=-1;for(let r of this)e.call(t,r,++n,this);return this}function Kh(e,t){for(var n=this,r=[n],o,a,i=-1;n=r.pop();)if(e.call(t,n,++i,this),o=n.children)for(a=o.length-1;a>=0;--a)r.push(o[a]);return this}function qh(e,t){for(var n=this,r=[n],o=[],a,i,l,c=-1;n=r.pop();)if(o.push(n),a=n.children)for(i=0,l=a.length;i<l;++i)r.push(a[i]);for(;n=
o.pop();)e.call(t,n,++c,this);return this}function jh(e,t){let n=-1;for(let r of this)if(e.call(t,r,++n,this))return r}function Zh(e){return this.eachAfter(function(t){for(var n=+e(t.data)||0,r=t.children,o=r&&r.length;--o>=0;)n+=r[o].value;t.value=n})}function Jh(e){return this.eachBefore(function(t){t.children&&t.children.sort(e)})}function Xh(e){for(var t=this,n=Qh(t,e),r=[t];t!==n;)t=t.parent,r.push(t);for(var o=r.length;e!==n;)r.splice(o,0,e),e=e.parent;return r}function Qh(e,t){if(e===t)return e;
var n=e.ancestors(),r=t.ancestors(),o=null;for(e=n.pop(),t=r.pop();e===t;)o=e,e=n.pop(),t=r.pop();return o}function em(){for(var e=this,t=[e];e=e.parent;)t.push(e);return t}function tm(){return Array.from(this)}function nm(){var e=[];return this.eachBefore(function(t){t.children||e.push(t)}),e}function rm(){var e=this,t=[];return e.each(function(n){n!==e&&t.push({source:n.parent,target:n})}),t}function*om(){var e=this,t,n=[e],r,o,a;do for(t=n.reverse(),n=[];e=t.pop();)if(yield e,r=e.children)for(o=
0,a=r.length;o<a;++o)n.push(r[o]);while(n.length)}function xa(e,t){e instanceof Map?(e=[void 0,e],t===void 0&&(t=lm)):t===void 0&&(t=im);for(var n=new To(e),r,o=[n],a,i,l,c;r=o.pop();)if((i=t(r.data))&&(c=(i=Array.from(i)).length))for(r.children=i,l=c-1;l>=0;--l)o.push(a=i[l]=new To(i[l])),a.parent=r,a.depth=r.depth+1;return n.eachBefore(fm)}function am(){return xa(this).eachBefore(sm)}function im(e){return e.children}function lm(e){return Array.isArray(e)?e[1]:null}function sm(e){e.data.value!==
void 0&&(e.value=e.data.value),e.data=e.data.data}function fm(e){var t=0;do e.height=t;while((e=e.parent)&&e.height<++t)}function To(e){this.data=e,this.depth=this.height=0,this.parent=null}To.prototype=xa.prototype={constructor:To,count:Uh,each:Yh,eachAfter:qh,eachBefore:Kh,find:jh,sum:Zh,sort:Jh,path:Xh,ancestors:em,descendants:tm,leaves:nm,links:rm,copy:am,[Symbol.iterator]:om};function cm(e){e.x0=Math.round(e.x0),e.y0=Math.round(e.y0),e.x1=Math.round(e.x1),e.y1=Math.round(e.y1)}function nl(e,t,n,r,o){for(var a=e.children,i,l=-1,c=a.length,u=e.value&&(r-t)/e.value;++l<c;)i=a[l],i.y0=n,i.y1=o,i.x0=t,i.x1=t+=i.value*u}function Kc(){var e=1,t=1,n=0,r=!1;function o(i){var l=i.height+1;return i.x0=i.y0=n,i.x1=e,i.y1=t/l,i.eachBefore(a(t,l)),r&&i.eachBefore(cm),i}function a(i,l){return function(c){c.children&&nl(c,c.x0,i*(c.depth+1)/l,c.x1,i*(c.depth+2)/l);var u=c.x0,p=c.y0,
h=c.x1-n,g=c.y1-n;h<u&&(u=h=(u+h)/2),g<p&&(p=g=(p+g)/2),c.x0=u,c.y0=p,c.x1=h,c.y1=g}}return o.round=function(i){return arguments.length?(r=!!i,o):r},o.size=function(i){return arguments.length?(e=+i[0],t=+i[1],o):[e,t]},o.padding=function(i){return arguments.length?(n=+i,o):n},o}function um(e,t){this._=e,this.parent=null,this.children=null,this.A=null,this.a=this,this.z=0,this.m=0,this.c=0,this.s=0,this.t=null,this.i=t}um.prototype=Object.create(To.prototype);function qc(e,t,n,r,o){for(var a=e.children,i,l=-1,c=a.length,u=e.value&&(o-n)/e.value;++l<c;)i=a[l],i.x0=t,i.x1=r,i.y0=n,i.y1=n+=i.value*u}var jc=(1+Math.sqrt(5))/2;function Zc(e,t,n,r,o,a){for(var i=[],l=t.children,c,u,p=0,h=0,g=l.length,_,x,M=t.value,C,P,w,T,y,A,k;p<g;){_=o-n,x=a-r;do C=l[h++].value;while(!C&&h<g);for(P=w=C,A=Math.max(x/_,_/x)/(M*e),k=C*C*A,y=Math.max(w/k,k/P);h<g;++h){if(C+=u=l[h].value,u<P&&(P=u),u>w&&(w=u),k=C*C*A,T=Math.max(w/k,k/P),T>y){C-=u;break}y=T}i.push(c={value:C,dice:_<
x,children:l.slice(p,h)}),c.dice?nl(c,n,r,o,M?r+=x*C/M:a):qc(c,n,r,M?n+=_*C/M:o,a),M-=C,p=h}return i}var R2=(function e(t){function n(r,o,a,i,l){Zc(t,r,o,a,i,l)}return n.ratio=function(r){return e((r=+r)>1?r:1)},n})(jc);var L2=(function e(t){function n(r,o,a,i,l){if((c=r._squarify)&&c.ratio===t)for(var c,u,p,h,g=-1,_,x=c.length,M=r.value;++g<x;){for(u=c[g],p=u.children,h=u.value=0,_=p.length;h<_;++h)u.value+=p[h].value;u.dice?nl(u,o,a,i,M?a+=(l-a)*u.value/M:l):qc(u,o,a,M?o+=(i-o)*u.value/M:i,l),M-=u.value}else r._squarify=c=Zc(t,r,o,a,i,l),c.ratio=t}return n.ratio=function(r){return e((r=+r)>1?r:1)},n})(jc);function Jc(e){let t={label:"all",depth:-1,self:0,total:0,path:"",children:[]},n=[t];for(let r of e.nodes){let o=n[r.depth]??t,a=o===t?r.label:`${o.path}/${r.label}`,i={...r,path:a,children:[]};o.children.push(i),n[r.depth+1]=i,o===t&&(t.total+=r.total)}return Kc()(xa(t).sum(r=>Math.max(0,r.self)))}function Xc(e,t){let n={frames:new Set,above:new Set,total:0};return e.eachBefore(r=>{let{label:o,path:a}=r.data,i=t(a.toLowerCase())&&!t(r.parent?.data.path.toLowerCase()??"");if(!r.parent||!(t(o.toLowerCase())||
i))return;let l=r.ancestors().slice(1);l.some(c=>n.frames.has(c))||(n.total+=r.data.total),n.frames.add(r);for(let c of l)n.above.add(c)}),n}var rl=28,dm=3;function pm(e,t,n){let r=[],o=[{frame:e,isInMatch:!n}];for(let a=o.pop();a;a=o.pop()){let{frame:i}=a,l=a.isInMatch||!!n?.frames.has(i);if(!(!l&&!n?.above.has(i))&&(r.push(i),!!t(i)))for(let c of i.children?.toReversed()??[])o.push({frame:c,isInMatch:l})}return r}function Qc(e){let{zoom:t,unit:n,matches:r}=e,[o,a]=me(new Map),[i,l]=me(t),c=re(()=>T=>o.get(T)??r?.above.has(T)??T.depth-t.depth<dm,[o,r,t]),u=re(()=>pm(t,c,r),[t,c,r]),{ref:p,onScroll:h,reveal:g,first:_,end:x}=Rn(u.length,
rl),M=Math.max(0,u.indexOf(i)),C=(T,y)=>a(new Map(o).set(T,y));function P(T){let y=u[M];if(!y)return;let A=$=>{l(u[$]??y),u[$]&&g($)},k={ArrowDown:()=>A(M+1),ArrowUp:()=>A(M-1),Home:()=>A(0),End:()=>A(u.length-1),ArrowRight:()=>C(y,!0),ArrowLeft:()=>y.children&&c(y)?C(y,!1):A(u.indexOf(y.parent??y)),Enter:()=>e.onZoom(y),o:()=>e.onOpen?.(y.data.path),Escape:()=>e.onZoom(t.parent??t)}[T.key];k&&T.preventDefault(),k?.()}let w=(T,y)=>f("div",{id:`scope-${y}`,role:"treeitem","aria-level":T.depth-t.depth+
1,"aria-expanded":T.children?c(T):void 0,"aria-selected":y===M,class:`tree-row ${r?.frames.has(T)?"match":""}`,style:{top:`${y*rl}px`,"--level":T.depth-t.depth},title:T.data.path,onClick:()=>{l(T),C(T,!c(T))},onDblClick:()=>e.onZoom(T),children:[f("span",{class:"name",children:T.data.label}),f("span",{children:G(T.data.self,n)}),f("span",{children:G(T.data.total,n)}),f("span",{class:"bar",style:{"--share":wt(T.data.total,t.data.total)},children:[G(100*T.data.total/(t.data.total||1),"percent")," "]}),
e.onOpen&&T.parent&&f("button",{type:"button",class:"link",tabIndex:-1,"aria-label":`Ops of ${T.data.path}`,onClick:()=>e.onOpen?.(T.data.path)})]},y);return f(Q,{children:[f("div",{class:"tree-row heading",children:[f("span",{class:"name",children:"scope"}),f("span",{children:"self"}),f("span",{children:"total"}),f("span",{children:"share"})]}),f("div",{class:"scroller tree",role:"tree","aria-label":"Scopes","aria-activedescendant":`scope-${M}`,tabIndex:0,ref:p,onScroll:h,onKeyDown:P,children:f(
"div",{style:{height:`${u.length*rl}px`},children:u.slice(_,x).map((T,y)=>w(T,_+y))})})]})}function hm(e){let{tree:t}=e,[n,r]=se("zoom"),[o,a]=se("search"),i=re(()=>Jc(t),[t]),l=re(()=>i.find(h=>h.data.path===n)??i,[i,n]),c=re(()=>o.trim()?Xc(l,Vt(o)):void 0,[l,o]),u={zoom:l,matches:c,unit:t.unit,onZoom:h=>r(h.data.path)},p=c&&`${Ie(c.frames.size,"scope")} found, with ${G(c.total,t.unit)} (${G(100*c.total/(l.data.total||1),"percent")} of ${l===i?"all":l.data.label})`;return f(Q,{children:[f(fe,{title:e.title,children:[f("div",{class:"toolbar",children:[e.controls,f(Ht,{label:"Search s\
copes",value:o,onInput:a}),f("output",{children:p??"Click a frame to zoom in."}),e.isOfOps&&l!==i&&f(_t,{onClick:()=>On(n),children:["Ops of ",l.data.label," \u2192"]}),f("button",{type:"button",class:"plain",disabled:l===i,onClick:()=>r(""),children:"Reset zoom"})]}),f(Yc,{...u})]}),f("section",{class:"card filling",children:f(Qc,{...u,onOpen:e.isOfOps?On:void 0})})]})}function eu({overview:e,runs:t}){let[n]=se("tree"),r=e.trees.filter(l=>l.node_count!==0),o=j(e.trees,n)??j(r,"scopes")??r[0],a=f(
He,{title:"This run has no scopes",command:`with jax.profiler.trace(LOGDIR):
    train()
tbforge.convert(LOGDIR)`,others:{runs:t,view:"scopes"},children:"They come from the names of profiled ops. Keras and Flax layers give such names, and so do tf.name_scope and jax.named_scope."});if(!o)return a;let i=e.trees.length>1&&f(bn,{label:"Tree",value:o.name,options:e.trees,onChange:l=>Ae("scopes",{tree:l})});return f(we,{load:()=>$s(e.run,o),children:l=>l.nodes.length>0?f(hm,{title:o.title,tree:l,isOfOps:o.name==="scopes"&&!!j(e.tables,"ops"),controls:i}):a},o.tag)}var mm=e=>j(e,"hlo_instructions")??j(e,"ops")??e[0];function tu({overview:e}){let[t]=se("table"),n=j(e.tables,t)??mm(e.tables);return n?f(Q,{children:[f("nav",{"aria-label":"Tables",children:e.tables.map(({name:r,title:o,row_count:a})=>f("button",{type:"button","aria-current":r===n.name?"page":void 0,onClick:()=>Ae("tables",{table:r}),children:[o," ",f("span",{class:"muted",children:G(a)})]},r))}),f(fe,{title:n.title,class:"filling",children:[f("p",{class:"muted",children:n.description}),f(we,{load:()=>at(
e.run,n),children:r=>f(Q,{children:[Ue(r)<n.row_count&&f("p",{children:["These are the first ",G(Ue(r))," rows. For all, run"," ",f("code",{children:["tbforge report LOGDIR --table ",n.name," --format csv"]}),"."]}),f(sn,{name:n.name,columns:r,links:$n(e,n.name,r)})]})},n.tag)]})]}):f(He,{title:"This run has no tables",command:"tbforge report LOGDIR",children:"Nothing was measured in it. The report says what was found and what was skipped."})}function Zr(e,t,n){e.prototype=t.prototype=n,n.constructor=e}function Ao(e,t){var n=Object.create(e.prototype);for(var r in t)n[r]=t[r];return n}function Fn(){}var fr=.7,jr=1/fr,Kr="\\s*([+-]?\\d+)\\s*",Po="\\s*([+-]?(?:\\d*\\.)?\\d+(?:[eE][+-]?\\d+)?)\\s*",cn="\\s*([+-]?(?:\\d*\\.)?\\d+(?:[eE][+-]?\\d+)?)%\\s*",bm=/^#([0-9a-f]{3,8})$/,gm=new RegExp(`^rgb\\(${Kr},${Kr},${Kr}\\)$`),_m=new RegExp(`^rgb\\(${cn},${cn},${cn}\\)$`),ym=new RegExp(`^rgba\\(${Kr},${Kr},${Kr},${Po}\\)$`),wm=new RegExp(`^r\
gba\\(${cn},${cn},${cn},${Po}\\)$`),vm=new RegExp(`^hsl\\(${Po},${cn},${cn}\\)$`),xm=new RegExp(`^hsla\\(${Po},${cn},${cn},${Po}\\)$`),nu={aliceblue:15792383,antiquewhite:16444375,aqua:65535,aquamarine:8388564,azure:15794175,beige:16119260,bisque:16770244,black:0,blanchedalmond:16772045,blue:255,blueviolet:9055202,brown:10824234,burlywood:14596231,cadetblue:6266528,chartreuse:8388352,chocolate:13789470,coral:16744272,cornflowerblue:6591981,cornsilk:16775388,crimson:14423100,cyan:65535,darkblue:139,
darkcyan:35723,darkgoldenrod:12092939,darkgray:11119017,darkgreen:25600,darkgrey:11119017,darkkhaki:12433259,darkmagenta:9109643,darkolivegreen:5597999,darkorange:16747520,darkorchid:10040012,darkred:9109504,darksalmon:15308410,darkseagreen:9419919,darkslateblue:4734347,darkslategray:3100495,darkslategrey:3100495,darkturquoise:52945,darkviolet:9699539,deeppink:16716947,deepskyblue:49151,dimgray:6908265,dimgrey:6908265,dodgerblue:2003199,firebrick:11674146,floralwhite:16775920,forestgreen:2263842,
fuchsia:16711935,gainsboro:14474460,ghostwhite:16316671,gold:16766720,goldenrod:14329120,gray:8421504,green:32768,greenyellow:11403055,grey:8421504,honeydew:15794160,hotpink:16738740,indianred:13458524,indigo:4915330,ivory:16777200,khaki:15787660,lavender:15132410,lavenderblush:16773365,lawngreen:8190976,lemonchiffon:16775885,lightblue:11393254,lightcoral:15761536,lightcyan:14745599,lightgoldenrodyellow:16448210,lightgray:13882323,lightgreen:9498256,lightgrey:13882323,lightpink:16758465,lightsalmon:16752762,
lightseagreen:2142890,lightskyblue:8900346,lightslategray:7833753,lightslategrey:7833753,lightsteelblue:11584734,lightyellow:16777184,lime:65280,limegreen:3329330,linen:16445670,magenta:16711935,maroon:8388608,mediumaquamarine:6737322,mediumblue:205,mediumorchid:12211667,mediumpurple:9662683,mediumseagreen:3978097,mediumslateblue:8087790,mediumspringgreen:64154,mediumturquoise:4772300,mediumvioletred:13047173,midnightblue:1644912,mintcream:16121850,mistyrose:16770273,moccasin:16770229,navajowhite:16768685,
navy:128,oldlace:16643558,olive:8421376,olivedrab:7048739,orange:16753920,orangered:16729344,orchid:14315734,palegoldenrod:15657130,palegreen:10025880,paleturquoise:11529966,palevioletred:14381203,papayawhip:16773077,peachpuff:16767673,peru:13468991,pink:16761035,plum:14524637,powderblue:11591910,purple:8388736,rebeccapurple:6697881,red:16711680,rosybrown:12357519,royalblue:4286945,saddlebrown:9127187,salmon:16416882,sandybrown:16032864,seagreen:3050327,seashell:16774638,sienna:10506797,silver:12632256,
skyblue:8900331,slateblue:6970061,slategray:7372944,slategrey:7372944,snow:16775930,springgreen:65407,steelblue:4620980,tan:13808780,teal:32896,thistle:14204888,tomato:16737095,turquoise:4251856,violet:15631086,wheat:16113331,white:16777215,whitesmoke:16119285,yellow:16776960,yellowgreen:10145074};Zr(Fn,Ta,{copy(e){return Object.assign(new this.constructor,this,e)},displayable(){return this.rgb().displayable()},hex:ru,formatHex:ru,formatHex8:km,formatHsl:Sm,formatRgb:ou,toString:ou});function ru(){
return this.rgb().formatHex()}function km(){return this.rgb().formatHex8()}function Sm(){return pu(this).formatHsl()}function ou(){return this.rgb().formatRgb()}function Ta(e){var t,n;return e=(e+"").trim().toLowerCase(),(t=bm.exec(e))?(n=t[1].length,t=parseInt(t[1],16),n===6?au(t):n===3?new nt(t>>8&15|t>>4&240,t>>4&15|t&240,(t&15)<<4|t&15,1):n===8?ka(t>>24&255,t>>16&255,t>>8&255,(t&255)/255):n===4?ka(t>>12&15|t>>8&240,t>>8&15|t>>4&240,t>>4&15|t&240,((t&15)<<4|t&15)/255):null):(t=gm.exec(e))?new nt(
t[1],t[2],t[3],1):(t=_m.exec(e))?new nt(t[1]*255/100,t[2]*255/100,t[3]*255/100,1):(t=ym.exec(e))?ka(t[1],t[2],t[3],t[4]):(t=wm.exec(e))?ka(t[1]*255/100,t[2]*255/100,t[3]*255/100,t[4]):(t=vm.exec(e))?su(t[1],t[2]/100,t[3]/100,1):(t=xm.exec(e))?su(t[1],t[2]/100,t[3]/100,t[4]):nu.hasOwnProperty(e)?au(nu[e]):e==="transparent"?new nt(NaN,NaN,NaN,0):null}function au(e){return new nt(e>>16&255,e>>8&255,e&255,1)}function ka(e,t,n,r){return r<=0&&(e=t=n=NaN),new nt(e,t,n,r)}function fl(e){return e instanceof
Fn||(e=Ta(e)),e?(e=e.rgb(),new nt(e.r,e.g,e.b,e.opacity)):new nt}function cr(e,t,n,r){return arguments.length===1?fl(e):new nt(e,t,n,r??1)}function nt(e,t,n,r){this.r=+e,this.g=+t,this.b=+n,this.opacity=+r}Zr(nt,cr,Ao(Fn,{brighter(e){return e=e==null?jr:Math.pow(jr,e),new nt(this.r*e,this.g*e,this.b*e,this.opacity)},darker(e){return e=e==null?fr:Math.pow(fr,e),new nt(this.r*e,this.g*e,this.b*e,this.opacity)},rgb(){return this},clamp(){return new nt(lr(this.r),lr(this.g),lr(this.b),Ma(this.opacity))},
displayable(){return-.5<=this.r&&this.r<255.5&&-.5<=this.g&&this.g<255.5&&-.5<=this.b&&this.b<255.5&&0<=this.opacity&&this.opacity<=1},hex:iu,formatHex:iu,formatHex8:Mm,formatRgb:lu,toString:lu}));function iu(){return`#${ir(this.r)}${ir(this.g)}${ir(this.b)}`}function Mm(){return`#${ir(this.r)}${ir(this.g)}${ir(this.b)}${ir((isNaN(this.opacity)?1:this.opacity)*255)}`}function lu(){let e=Ma(this.opacity);return`${e===1?"rgb(":"rgba("}${lr(this.r)}, ${lr(this.g)}, ${lr(this.b)}${e===1?")":`, ${e})`}`}
function Ma(e){return isNaN(e)?1:Math.max(0,Math.min(1,e))}function lr(e){return Math.max(0,Math.min(255,Math.round(e)||0))}function ir(e){return e=lr(e),(e<16?"0":"")+e.toString(16)}function su(e,t,n,r){return r<=0?e=t=n=NaN:n<=0||n>=1?e=t=NaN:t<=0&&(e=NaN),new Xt(e,t,n,r)}function pu(e){if(e instanceof Xt)return new Xt(e.h,e.s,e.l,e.opacity);if(e instanceof Fn||(e=Ta(e)),!e)return new Xt;if(e instanceof Xt)return e;e=e.rgb();var t=e.r/255,n=e.g/255,r=e.b/255,o=Math.min(t,n,r),a=Math.max(t,n,r),
i=NaN,l=a-o,c=(a+o)/2;return l?(t===a?i=(n-r)/l+(n<r)*6:n===a?i=(r-t)/l+2:i=(t-n)/l+4,l/=c<.5?a+o:2-a-o,i*=60):l=c>0&&c<1?0:i,new Xt(i,l,c,e.opacity)}function Pa(e,t,n,r){return arguments.length===1?pu(e):new Xt(e,t,n,r??1)}function Xt(e,t,n,r){this.h=+e,this.s=+t,this.l=+n,this.opacity=+r}Zr(Xt,Pa,Ao(Fn,{brighter(e){return e=e==null?jr:Math.pow(jr,e),new Xt(this.h,this.s,this.l*e,this.opacity)},darker(e){return e=e==null?fr:Math.pow(fr,e),new Xt(this.h,this.s,this.l*e,this.opacity)},rgb(){var e=this.
h%360+(this.h<0)*360,t=isNaN(e)||isNaN(this.s)?0:this.s,n=this.l,r=n+(n<.5?n:1-n)*t,o=2*n-r;return new nt(ol(e>=240?e-240:e+120,o,r),ol(e,o,r),ol(e<120?e+240:e-120,o,r),this.opacity)},clamp(){return new Xt(fu(this.h),Sa(this.s),Sa(this.l),Ma(this.opacity))},displayable(){return(0<=this.s&&this.s<=1||isNaN(this.s))&&0<=this.l&&this.l<=1&&0<=this.opacity&&this.opacity<=1},formatHsl(){let e=Ma(this.opacity);return`${e===1?"hsl(":"hsla("}${fu(this.h)}, ${Sa(this.s)*100}%, ${Sa(this.l)*100}%${e===1?"\
)":`, ${e})`}`}}));function fu(e){return e=(e||0)%360,e<0?e+360:e}function Sa(e){return Math.max(0,Math.min(1,e||0))}function ol(e,t,n){return(e<60?t+(n-t)*e/60:e<180?n:e<240?t+(n-t)*(240-e)/60:t)*255}var hu=Math.PI/180,mu=180/Math.PI,Ca=18,bu=.96422,gu=1,_u=.82521,yu=4/29,qr=6/29,wu=3*qr*qr,Cm=qr*qr*qr;function vu(e){if(e instanceof un)return new un(e.l,e.a,e.b,e.opacity);if(e instanceof vn)return ku(e);e instanceof nt||(e=fl(e));var t=sl(e.r),n=sl(e.g),r=sl(e.b),o=al((.2225045*t+.7168786*n+.0606169*
r)/gu),a,i;return t===n&&n===r?a=i=o:(a=al((.4360747*t+.3850649*n+.1430804*r)/bu),i=al((.0139322*t+.0971045*n+.7141733*r)/_u)),new un(116*o-16,500*(a-o),200*(o-i),e.opacity)}function xu(e,t,n,r){return arguments.length===1?vu(e):new un(e,t,n,r??1)}function un(e,t,n,r){this.l=+e,this.a=+t,this.b=+n,this.opacity=+r}Zr(un,xu,Ao(Fn,{brighter(e){return new un(this.l+Ca*(e??1),this.a,this.b,this.opacity)},darker(e){return new un(this.l-Ca*(e??1),this.a,this.b,this.opacity)},rgb(){var e=(this.l+16)/116,t=isNaN(this.a)?e:e+this.a/500,n=isNaN(this.b)?e:e-this.b/200;return t=bu*il(t),e=gu*il(e),n=_u*il(n),new nt(ll(3.1338561*t-1.6168667*e-.4906146*n),ll(-.9787684*t+1.9161415*
e+.033454*n),ll(.0719453*t-.2289914*e+1.4052427*n),this.opacity)}}));function al(e){return e>Cm?Math.pow(e,1/3):e/wu+yu}function il(e){return e>qr?e*e*e:wu*(e-yu)}function ll(e){return 255*(e<=.0031308?12.92*e:1.055*Math.pow(e,1/2.4)-.055)}function sl(e){return(e/=255)<=.04045?e/12.92:Math.pow((e+.055)/1.055,2.4)}function Tm(e){if(e instanceof vn)return new vn(e.h,e.c,e.l,e.opacity);if(e instanceof un||(e=vu(e)),e.a===0&&e.b===0)return new vn(NaN,0<e.l&&e.l<100?0:NaN,e.l,e.opacity);var t=Math.atan2(
e.b,e.a)*mu;return new vn(t<0?t+360:t,Math.sqrt(e.a*e.a+e.b*e.b),e.l,e.opacity)}function Ea(e,t,n,r){return arguments.length===1?Tm(e):new vn(e,t,n,r??1)}function vn(e,t,n,r){this.h=+e,this.c=+t,this.l=+n,this.opacity=+r}function ku(e){if(isNaN(e.h))return new un(e.l,0,0,e.opacity);var t=e.h*hu;return new un(e.l,Math.cos(t)*e.c,Math.sin(t)*e.c,e.opacity)}Zr(vn,Ea,Ao(Fn,{brighter(e){return new vn(this.h,this.c,this.l+Ca*(e??1),this.opacity)},darker(e){return new vn(this.h,this.c,this.l-Ca*(e??1),this.opacity)},rgb(){return ku(this).rgb()}}));var Su=-.14861,cl=1.78277,ul=-.29227,
Aa=-.90649,Eo=1.97294,cu=Eo*Aa,uu=Eo*cl,du=cl*ul-Aa*Su;function Pm(e){if(e instanceof sr)return new sr(e.h,e.s,e.l,e.opacity);e instanceof nt||(e=fl(e));var t=e.r/255,n=e.g/255,r=e.b/255,o=(du*r+cu*t-uu*n)/(du+cu-uu),a=r-o,i=(Eo*(n-o)-ul*a)/Aa,l=Math.sqrt(i*i+a*a)/(Eo*o*(1-o)),c=l?Math.atan2(i,a)*mu-120:NaN;return new sr(c<0?c+360:c,l,o,e.opacity)}function Bt(e,t,n,r){return arguments.length===1?Pm(e):new sr(e,t,n,r??1)}function sr(e,t,n,r){this.h=+e,this.s=+t,this.l=+n,this.opacity=+r}Zr(sr,Bt,
Ao(Fn,{brighter(e){return e=e==null?jr:Math.pow(jr,e),new sr(this.h,this.s,this.l*e,this.opacity)},darker(e){return e=e==null?fr:Math.pow(fr,e),new sr(this.h,this.s,this.l*e,this.opacity)},rgb(){var e=isNaN(this.h)?0:(this.h+120)*hu,t=+this.l,n=isNaN(this.s)?0:this.s*t*(1-t),r=Math.cos(e),o=Math.sin(e);return new nt(255*(t+n*(Su*r+cl*o)),255*(t+n*(ul*r+Aa*o)),255*(t+n*(Eo*r)),this.opacity)}}));function Tu(e,t,n,r,o){var a=e*e,i=a*e;return((1-3*e+3*a-i)*t+(4-6*a+3*i)*n+(1+3*e+3*a-3*i)*r+i*o)/6}function Em(e){var t=e.length-1;return function(n){var r=n<=0?n=0:n>=1?(n=1,t-1):Math.floor(n*t),o=e[r],a=e[r+1],i=r>0?e[r-1]:2*o-a,l=r<t-1?e[r+2]:2*a-o;return Tu((n-r/t)*t,i,o,a,l)}}function Am(e){var t=e.length;return function(n){var r=Math.floor(((n%=1)<0?++n:n)*t),o=e[(r+t-1)%t],a=e[r%t],i=e[(r+1)%t],l=e[(r+2)%t];return Tu((n-r/t)*t,o,a,i,l)}}var pl=e=>()=>e;function Pu(e,t){return function(n){
return e+n*t}}function Rm(e,t,n){return e=Math.pow(e,n),t=Math.pow(t,n)-e,n=1/n,function(r){return Math.pow(e+r*t,n)}}function hl(e,t){var n=t-e;return n?Pu(e,n>180||n<-180?n-360*Math.round(n/360):n):pl(isNaN(e)?t:e)}function Lm(e){return(e=+e)==1?vt:function(t,n){return n-t?Rm(t,n,e):pl(isNaN(t)?n:t)}}function vt(e,t){var n=t-e;return n?Pu(e,n):pl(isNaN(e)?t:e)}var s_=(function e(t){var n=Lm(t);function r(o,a){var i=n((o=cr(o)).r,(a=cr(a)).r),l=n(o.g,a.g),c=n(o.b,a.b),u=vt(o.opacity,a.opacity);
return function(p){return o.r=i(p),o.g=l(p),o.b=c(p),o.opacity=u(p),o+""}}return r.gamma=e,r})(1);function Eu(e){return function(t){var n=t.length,r=new Array(n),o=new Array(n),a=new Array(n),i,l;for(i=0;i<n;++i)l=cr(t[i]),r[i]=l.r||0,o[i]=l.g||0,a[i]=l.b||0;return r=e(r),o=e(o),a=e(a),l.opacity=1,function(c){return l.r=r(c),l.g=o(c),l.b=a(c),l+""}}}var Au=Eu(Em),f_=Eu(Am);function Jr(e,t){return e=+e,t=+t,function(n){return e*(1-n)+t*n}}var Om=/[-+]?(?:\d+\.?\d*|\.?\d+)(?:[eE][-+]?\d+)?/g,c_=new RegExp(Om.source,"g");var Mu=180/Math.PI,dl={translateX:0,translateY:0,rotate:0,skewX:0,scaleX:1,scaleY:1};function Ru(e,t,n,r,o,a){var i,l,c;return(i=Math.sqrt(e*e+t*t))&&(e/=i,t/=i),(c=e*n+t*r)&&(n-=e*c,r-=t*c),(l=Math.sqrt(n*n+r*r))&&(n/=l,r/=l,c/=l),e*r<t*n&&(e=-e,t=-t,c=-c,i=-i),{translateX:o,translateY:a,rotate:Math.atan2(t,e)*Mu,skewX:Math.atan(c)*Mu,scaleX:i,scaleY:l}}var Ra;function $m(e){let t=new(typeof DOMMatrix=="function"?DOMMatrix:WebKitCSSMatrix)(e+"");return t.isIdentity?dl:Ru(t.a,t.b,t.c,t.d,t.e,t.f)}
function Nm(e){return e==null||(Ra||(Ra=document.createElementNS("http://www.w3.org/2000/svg","g")),Ra.setAttribute("transform",e),!(e=Ra.transform.baseVal.consolidate()))?dl:(e=e.matrix,Ru(e.a,e.b,e.c,e.d,e.e,e.f))}function Lu(e,t,n,r){function o(u){return u.length?u.pop()+" ":""}function a(u,p,h,g,_,x){if(u!==h||p!==g){var M=_.push("translate(",null,t,null,n);x.push({i:M-4,x:Jr(u,h)},{i:M-2,x:Jr(p,g)})}else(h||g)&&_.push("translate("+h+t+g+n)}function i(u,p,h,g){u!==p?(u-p>180?p+=360:p-u>180&&
(u+=360),g.push({i:h.push(o(h)+"rotate(",null,r)-2,x:Jr(u,p)})):p&&h.push(o(h)+"rotate("+p+r)}function l(u,p,h,g){u!==p?g.push({i:h.push(o(h)+"skewX(",null,r)-2,x:Jr(u,p)}):p&&h.push(o(h)+"skewX("+p+r)}function c(u,p,h,g,_,x){if(u!==h||p!==g){var M=_.push(o(_)+"scale(",null,",",null,")");x.push({i:M-4,x:Jr(u,h)},{i:M-2,x:Jr(p,g)})}else(h!==1||g!==1)&&_.push(o(_)+"scale("+h+","+g+")")}return function(u,p){var h=[],g=[];return u=e(u),p=e(p),a(u.translateX,u.translateY,p.translateX,p.translateY,h,g),
i(u.rotate,p.rotate,h,g),l(u.skewX,p.skewX,h,g),c(u.scaleX,u.scaleY,p.scaleX,p.scaleY,h,g),u=p=null,function(_){for(var x=-1,M=g.length,C;++x<M;)h[(C=g[x]).i]=C.x(_);return h.join("")}}}var u_=Lu($m,"px, ","px)","deg)"),d_=Lu(Nm,", ",")",")"),Dm=1e-12;function Cu(e){return((e=Math.exp(e))+1/e)/2}function Fm(e){return((e=Math.exp(e))-1/e)/2}function Hm(e){return((e=Math.exp(2*e))-1)/(e+1)}var p_=(function e(t,n,r){function o(a,i){var l=a[0],c=a[1],u=a[2],p=i[0],h=i[1],g=i[2],_=p-l,x=h-c,M=_*_+x*x,
C,P;if(M<Dm)P=Math.log(g/u)/t,C=function($){return[l+$*_,c+$*x,u*Math.exp(t*$*P)]};else{var w=Math.sqrt(M),T=(g*g-u*u+r*M)/(2*u*n*w),y=(g*g-u*u-r*M)/(2*g*n*w),A=Math.log(Math.sqrt(T*T+1)-T),k=Math.log(Math.sqrt(y*y+1)-y);P=(k-A)/t,C=function($){var F=$*P,R=Cu(A),D=u/(n*w)*(R*Hm(t*F+A)-Fm(A));return[l+D*_,c+D*x,u*R/Cu(t*F+A)]}}return C.duration=Math.abs(P)*1e3*t/Math.SQRT2,C}return o.rho=function(a){var i=Math.max(.001,+a),l=i*i,c=l*l;return e(i,l,c)},o})(Math.SQRT2,2,4);function Ou(e){return function(t,n){
var r=e((t=Pa(t)).h,(n=Pa(n)).h),o=vt(t.s,n.s),a=vt(t.l,n.l),i=vt(t.opacity,n.opacity);return function(l){return t.h=r(l),t.s=o(l),t.l=a(l),t.opacity=i(l),t+""}}}var h_=Ou(hl),m_=Ou(vt);function $u(e){return function(t,n){var r=e((t=Ea(t)).h,(n=Ea(n)).h),o=vt(t.c,n.c),a=vt(t.l,n.l),i=vt(t.opacity,n.opacity);return function(l){return t.h=r(l),t.c=o(l),t.l=a(l),t.opacity=i(l),t+""}}}var b_=$u(hl),g_=$u(vt);function Nu(e){return(function t(n){n=+n;function r(o,a){var i=e((o=Bt(o)).h,(a=Bt(a)).h),l=vt(o.s,a.s),c=vt(o.l,a.l),u=vt(o.opacity,a.opacity);return function(p){return o.h=i(p),o.s=l(p),o.l=c(Math.pow(p,n)),o.opacity=u(p),o+""}}return r.gamma=t,r})(1)}var __=Nu(hl),La=Nu(vt);function ee(e){for(var t=e.length/6|0,n=new Array(t),r=0;r<t;)n[r]="#"+e.slice(r*6,++r*6);return n}var x_=ee("1f77b4ff7f0e2ca02cd627289467bd8c564be377c27f7f7fbcbd2217becf"),k_=ee("7fc97fbeaed4fdc086ffff99386cb0f0027fbf5b17666666"),S_=ee("1b9e77d95f027570b3e7298a66a61ee6ab02a6761d666666"),M_=ee("4269d0efb118ff725c6cc5b03ca951ff8ab7a463f297bbf59c6b4e9498a0"),C_=ee("a6cee31f78b4b2df8a33a02cfb9a99e31a1cfdbf6fff7f00cab2d66a3d9affff99b15928"),T_=ee("fbb4aeb3cde3ccebc5decbe4fed9a6ffffcce5d8bdfddaecf2f2\
f2"),P_=ee("b3e2cdfdcdaccbd5e8f4cae4e6f5c9fff2aef1e2cccccccc"),E_=ee("e41a1c377eb84daf4a984ea3ff7f00ffff33a65628f781bf999999"),A_=ee("66c2a5fc8d628da0cbe78ac3a6d854ffd92fe5c494b3b3b3"),R_=ee("8dd3c7ffffb3bebadafb807280b1d3fdb462b3de69fccde5d9d9d9bc80bdccebc5ffed6f"),L_=ee("4e79a7f28e2ce1575976b7b259a14fedc949af7aa1ff9da79c755fbab0ab"),Me=e=>Au(e[e.length-1]),Vm=new Array(3).concat("d8b365f5f5f55ab4ac","a6611adfc27d80cdc1018571","a6611adfc27df5f5f580cdc1018571","8c510ad8b365f6e8c3c7eae55ab4ac0166\
5e","8c510ad8b365f6e8c3f5f5f5c7eae55ab4ac01665e","8c510abf812ddfc27df6e8c3c7eae580cdc135978f01665e","8c510abf812ddfc27df6e8c3f5f5f5c7eae580cdc135978f01665e","5430058c510abf812ddfc27df6e8c3c7eae580cdc135978f01665e003c30","5430058c510abf812ddfc27df6e8c3f5f5f5c7eae580cdc135978f01665e003c30").map(ee),O_=Me(Vm),Im=new Array(3).concat("af8dc3f7f7f77fbf7b","7b3294c2a5cfa6dba0008837","7b3294c2a5cff7f7f7a6dba0008837","762a83af8dc3e7d4e8d9f0d37fbf7b1b7837","762a83af8dc3e7d4e8f7f7f7d9f0d37fbf7b1b7837","762\
a839970abc2a5cfe7d4e8d9f0d3a6dba05aae611b7837","762a839970abc2a5cfe7d4e8f7f7f7d9f0d3a6dba05aae611b7837","40004b762a839970abc2a5cfe7d4e8d9f0d3a6dba05aae611b783700441b","40004b762a839970abc2a5cfe7d4e8f7f7f7d9f0d3a6dba05aae611b783700441b").map(ee),$_=Me(Im),zm=new Array(3).concat("e9a3c9f7f7f7a1d76a","d01c8bf1b6dab8e1864dac26","d01c8bf1b6daf7f7f7b8e1864dac26","c51b7de9a3c9fde0efe6f5d0a1d76a4d9221","c51b7de9a3c9fde0eff7f7f7e6f5d0a1d76a4d9221","c51b7dde77aef1b6dafde0efe6f5d0b8e1867fbc414d9221","c51b7\
dde77aef1b6dafde0eff7f7f7e6f5d0b8e1867fbc414d9221","8e0152c51b7dde77aef1b6dafde0efe6f5d0b8e1867fbc414d9221276419","8e0152c51b7dde77aef1b6dafde0eff7f7f7e6f5d0b8e1867fbc414d9221276419").map(ee),N_=Me(zm),Bm=new Array(3).concat("998ec3f7f7f7f1a340","5e3c99b2abd2fdb863e66101","5e3c99b2abd2f7f7f7fdb863e66101","542788998ec3d8daebfee0b6f1a340b35806","542788998ec3d8daebf7f7f7fee0b6f1a340b35806","5427888073acb2abd2d8daebfee0b6fdb863e08214b35806","5427888073acb2abd2d8daebf7f7f7fee0b6fdb863e08214b35806","2\
d004b5427888073acb2abd2d8daebfee0b6fdb863e08214b358067f3b08","2d004b5427888073acb2abd2d8daebf7f7f7fee0b6fdb863e08214b358067f3b08").map(ee),D_=Me(Bm),Gm=new Array(3).concat("ef8a62f7f7f767a9cf","ca0020f4a58292c5de0571b0","ca0020f4a582f7f7f792c5de0571b0","b2182bef8a62fddbc7d1e5f067a9cf2166ac","b2182bef8a62fddbc7f7f7f7d1e5f067a9cf2166ac","b2182bd6604df4a582fddbc7d1e5f092c5de4393c32166ac","b2182bd6604df4a582fddbc7f7f7f7d1e5f092c5de4393c32166ac","67001fb2182bd6604df4a582fddbc7d1e5f092c5de4393c32166ac\
053061","67001fb2182bd6604df4a582fddbc7f7f7f7d1e5f092c5de4393c32166ac053061").map(ee),F_=Me(Gm),Wm=new Array(3).concat("ef8a62ffffff999999","ca0020f4a582bababa404040","ca0020f4a582ffffffbababa404040","b2182bef8a62fddbc7e0e0e09999994d4d4d","b2182bef8a62fddbc7ffffffe0e0e09999994d4d4d","b2182bd6604df4a582fddbc7e0e0e0bababa8787874d4d4d","b2182bd6604df4a582fddbc7ffffffe0e0e0bababa8787874d4d4d","67001fb2182bd6604df4a582fddbc7e0e0e0bababa8787874d4d4d1a1a1a","67001fb2182bd6604df4a582fddbc7ffffffe0e0e0ba\
baba8787874d4d4d1a1a1a").map(ee),H_=Me(Wm),Um=new Array(3).concat("fc8d59ffffbf91bfdb","d7191cfdae61abd9e92c7bb6","d7191cfdae61ffffbfabd9e92c7bb6","d73027fc8d59fee090e0f3f891bfdb4575b4","d73027fc8d59fee090ffffbfe0f3f891bfdb4575b4","d73027f46d43fdae61fee090e0f3f8abd9e974add14575b4","d73027f46d43fdae61fee090ffffbfe0f3f8abd9e974add14575b4","a50026d73027f46d43fdae61fee090e0f3f8abd9e974add14575b4313695","a50026d73027f46d43fdae61fee090ffffbfe0f3f8abd9e974add14575b4313695").map(ee),V_=Me(Um),Ym=new Array(
3).concat("fc8d59ffffbf91cf60","d7191cfdae61a6d96a1a9641","d7191cfdae61ffffbfa6d96a1a9641","d73027fc8d59fee08bd9ef8b91cf601a9850","d73027fc8d59fee08bffffbfd9ef8b91cf601a9850","d73027f46d43fdae61fee08bd9ef8ba6d96a66bd631a9850","d73027f46d43fdae61fee08bffffbfd9ef8ba6d96a66bd631a9850","a50026d73027f46d43fdae61fee08bd9ef8ba6d96a66bd631a9850006837","a50026d73027f46d43fdae61fee08bffffbfd9ef8ba6d96a66bd631a9850006837").map(ee),I_=Me(Ym),Km=new Array(3).concat("fc8d59ffffbf99d594","d7191cfdae61abdda42b8\
3ba","d7191cfdae61ffffbfabdda42b83ba","d53e4ffc8d59fee08be6f59899d5943288bd","d53e4ffc8d59fee08bffffbfe6f59899d5943288bd","d53e4ff46d43fdae61fee08be6f598abdda466c2a53288bd","d53e4ff46d43fdae61fee08bffffbfe6f598abdda466c2a53288bd","9e0142d53e4ff46d43fdae61fee08be6f598abdda466c2a53288bd5e4fa2","9e0142d53e4ff46d43fdae61fee08bffffbfe6f598abdda466c2a53288bd5e4fa2").map(ee),z_=Me(Km),qm=new Array(3).concat("e5f5f999d8c92ca25f","edf8fbb2e2e266c2a4238b45","edf8fbb2e2e266c2a42ca25f006d2c","edf8fbccece699\
d8c966c2a42ca25f006d2c","edf8fbccece699d8c966c2a441ae76238b45005824","f7fcfde5f5f9ccece699d8c966c2a441ae76238b45005824","f7fcfde5f5f9ccece699d8c966c2a441ae76238b45006d2c00441b").map(ee),B_=Me(qm),jm=new Array(3).concat("e0ecf49ebcda8856a7","edf8fbb3cde38c96c688419d","edf8fbb3cde38c96c68856a7810f7c","edf8fbbfd3e69ebcda8c96c68856a7810f7c","edf8fbbfd3e69ebcda8c96c68c6bb188419d6e016b","f7fcfde0ecf4bfd3e69ebcda8c96c68c6bb188419d6e016b","f7fcfde0ecf4bfd3e69ebcda8c96c68c6bb188419d810f7c4d004b").map(ee),
G_=Me(jm),Zm=new Array(3).concat("e0f3dba8ddb543a2ca","f0f9e8bae4bc7bccc42b8cbe","f0f9e8bae4bc7bccc443a2ca0868ac","f0f9e8ccebc5a8ddb57bccc443a2ca0868ac","f0f9e8ccebc5a8ddb57bccc44eb3d32b8cbe08589e","f7fcf0e0f3dbccebc5a8ddb57bccc44eb3d32b8cbe08589e","f7fcf0e0f3dbccebc5a8ddb57bccc44eb3d32b8cbe0868ac084081").map(ee),Du=Me(Zm),Jm=new Array(3).concat("fee8c8fdbb84e34a33","fef0d9fdcc8afc8d59d7301f","fef0d9fdcc8afc8d59e34a33b30000","fef0d9fdd49efdbb84fc8d59e34a33b30000","fef0d9fdd49efdbb84fc8d59ef6548d\
7301f990000","fff7ecfee8c8fdd49efdbb84fc8d59ef6548d7301f990000","fff7ecfee8c8fdd49efdbb84fc8d59ef6548d7301fb300007f0000").map(ee),W_=Me(Jm),Xm=new Array(3).concat("ece2f0a6bddb1c9099","f6eff7bdc9e167a9cf02818a","f6eff7bdc9e167a9cf1c9099016c59","f6eff7d0d1e6a6bddb67a9cf1c9099016c59","f6eff7d0d1e6a6bddb67a9cf3690c002818a016450","fff7fbece2f0d0d1e6a6bddb67a9cf3690c002818a016450","fff7fbece2f0d0d1e6a6bddb67a9cf3690c002818a016c59014636").map(ee),U_=Me(Xm),Qm=new Array(3).concat("ece7f2a6bddb2b8cbe","\
f1eef6bdc9e174a9cf0570b0","f1eef6bdc9e174a9cf2b8cbe045a8d","f1eef6d0d1e6a6bddb74a9cf2b8cbe045a8d","f1eef6d0d1e6a6bddb74a9cf3690c00570b0034e7b","fff7fbece7f2d0d1e6a6bddb74a9cf3690c00570b0034e7b","fff7fbece7f2d0d1e6a6bddb74a9cf3690c00570b0045a8d023858").map(ee),Y_=Me(Qm),eb=new Array(3).concat("e7e1efc994c7dd1c77","f1eef6d7b5d8df65b0ce1256","f1eef6d7b5d8df65b0dd1c77980043","f1eef6d4b9dac994c7df65b0dd1c77980043","f1eef6d4b9dac994c7df65b0e7298ace125691003f","f7f4f9e7e1efd4b9dac994c7df65b0e7298ace125\
691003f","f7f4f9e7e1efd4b9dac994c7df65b0e7298ace125698004367001f").map(ee),K_=Me(eb),tb=new Array(3).concat("fde0ddfa9fb5c51b8a","feebe2fbb4b9f768a1ae017e","feebe2fbb4b9f768a1c51b8a7a0177","feebe2fcc5c0fa9fb5f768a1c51b8a7a0177","feebe2fcc5c0fa9fb5f768a1dd3497ae017e7a0177","fff7f3fde0ddfcc5c0fa9fb5f768a1dd3497ae017e7a0177","fff7f3fde0ddfcc5c0fa9fb5f768a1dd3497ae017e7a017749006a").map(ee),q_=Me(tb),nb=new Array(3).concat("edf8b17fcdbb2c7fb8","ffffcca1dab441b6c4225ea8","ffffcca1dab441b6c42c7fb82534\
94","ffffccc7e9b47fcdbb41b6c42c7fb8253494","ffffccc7e9b47fcdbb41b6c41d91c0225ea80c2c84","ffffd9edf8b1c7e9b47fcdbb41b6c41d91c0225ea80c2c84","ffffd9edf8b1c7e9b47fcdbb41b6c41d91c0225ea8253494081d58").map(ee),j_=Me(nb),rb=new Array(3).concat("f7fcb9addd8e31a354","ffffccc2e69978c679238443","ffffccc2e69978c67931a354006837","ffffccd9f0a3addd8e78c67931a354006837","ffffccd9f0a3addd8e78c67941ab5d238443005a32","ffffe5f7fcb9d9f0a3addd8e78c67941ab5d238443005a32","ffffe5f7fcb9d9f0a3addd8e78c67941ab5d238443006\
837004529").map(ee),Z_=Me(rb),ob=new Array(3).concat("fff7bcfec44fd95f0e","ffffd4fed98efe9929cc4c02","ffffd4fed98efe9929d95f0e993404","ffffd4fee391fec44ffe9929d95f0e993404","ffffd4fee391fec44ffe9929ec7014cc4c028c2d04","ffffe5fff7bcfee391fec44ffe9929ec7014cc4c028c2d04","ffffe5fff7bcfee391fec44ffe9929ec7014cc4c02993404662506").map(ee),J_=Me(ob),ab=new Array(3).concat("ffeda0feb24cf03b20","ffffb2fecc5cfd8d3ce31a1c","ffffb2fecc5cfd8d3cf03b20bd0026","ffffb2fed976feb24cfd8d3cf03b20bd0026","ffffb2fed97\
6feb24cfd8d3cfc4e2ae31a1cb10026","ffffccffeda0fed976feb24cfd8d3cfc4e2ae31a1cb10026","ffffccffeda0fed976feb24cfd8d3cfc4e2ae31a1cbd0026800026").map(ee),X_=Me(ab),ib=new Array(3).concat("deebf79ecae13182bd","eff3ffbdd7e76baed62171b5","eff3ffbdd7e76baed63182bd08519c","eff3ffc6dbef9ecae16baed63182bd08519c","eff3ffc6dbef9ecae16baed64292c62171b5084594","f7fbffdeebf7c6dbef9ecae16baed64292c62171b5084594","f7fbffdeebf7c6dbef9ecae16baed64292c62171b508519c08306b").map(ee),Q_=Me(ib),lb=new Array(3).concat("e\
5f5e0a1d99b31a354","edf8e9bae4b374c476238b45","edf8e9bae4b374c47631a354006d2c","edf8e9c7e9c0a1d99b74c47631a354006d2c","edf8e9c7e9c0a1d99b74c47641ab5d238b45005a32","f7fcf5e5f5e0c7e9c0a1d99b74c47641ab5d238b45005a32","f7fcf5e5f5e0c7e9c0a1d99b74c47641ab5d238b45006d2c00441b").map(ee),ey=Me(lb),sb=new Array(3).concat("f0f0f0bdbdbd636363","f7f7f7cccccc969696525252","f7f7f7cccccc969696636363252525","f7f7f7d9d9d9bdbdbd969696636363252525","f7f7f7d9d9d9bdbdbd969696737373525252252525","fffffff0f0f0d9d9d9bdb\
dbd969696737373525252252525","fffffff0f0f0d9d9d9bdbdbd969696737373525252252525000000").map(ee),ty=Me(sb),fb=new Array(3).concat("efedf5bcbddc756bb1","f2f0f7cbc9e29e9ac86a51a3","f2f0f7cbc9e29e9ac8756bb154278f","f2f0f7dadaebbcbddc9e9ac8756bb154278f","f2f0f7dadaebbcbddc9e9ac8807dba6a51a34a1486","fcfbfdefedf5dadaebbcbddc9e9ac8807dba6a51a34a1486","fcfbfdefedf5dadaebbcbddc9e9ac8807dba6a51a354278f3f007d").map(ee),ny=Me(fb),cb=new Array(3).concat("fee0d2fc9272de2d26","fee5d9fcae91fb6a4acb181d","fee5d9fc\
ae91fb6a4ade2d26a50f15","fee5d9fcbba1fc9272fb6a4ade2d26a50f15","fee5d9fcbba1fc9272fb6a4aef3b2ccb181d99000d","fff5f0fee0d2fcbba1fc9272fb6a4aef3b2ccb181d99000d","fff5f0fee0d2fcbba1fc9272fb6a4aef3b2ccb181da50f1567000d").map(ee),ry=Me(cb),ub=new Array(3).concat("fee6cefdae6be6550d","feeddefdbe85fd8d3cd94701","feeddefdbe85fd8d3ce6550da63603","feeddefdd0a2fdae6bfd8d3ce6550da63603","feeddefdd0a2fdae6bfd8d3cf16913d948018c2d04","fff5ebfee6cefdd0a2fdae6bfd8d3cf16913d948018c2d04","fff5ebfee6cefdd0a2fdae6bf\
d8d3cf16913d94801a636037f2704").map(ee),oy=Me(ub);var ay=La(Bt(300,.5,0),Bt(-240,.5,1)),iy=La(Bt(-100,.75,.35),Bt(80,1.5,.8)),ly=La(Bt(260,.75,.35),Bt(80,1.5,.8)),sy=Bt();var fy=cr(),cy=Math.PI/3,uy=Math.PI*2/3;function Oa(e){var t=e.length;return function(n){return e[Math.max(0,Math.min(t-1,Math.floor(n*t)))]}}var dy=Oa(ee("44015444025645045745055946075a46085c460a5d460b5e470d60470e6147106347116447136548146748166848176948186a481a6c481b6d481c6e481d6f481f70482071482173482374482475482576482677482878482979472a7a472c7a472d7b472e7c472f7d46307e46327e46337f463480453581453781453882443983443a83443b84433d84433e85423f854240864241864142874144874045884046883f47883f48893e49893e4a893e4c8a3d4d8a3d4e8a3c4f8a3c508b3b518b\
3b528b3a538b3a548c39558c39568c38588c38598c375a8c375b8d365c8d365d8d355e8d355f8d34608d34618d33628d33638d32648e32658e31668e31678e31688e30698e306a8e2f6b8e2f6c8e2e6d8e2e6e8e2e6f8e2d708e2d718e2c718e2c728e2c738e2b748e2b758e2a768e2a778e2a788e29798e297a8e297b8e287c8e287d8e277e8e277f8e27808e26818e26828e26828e25838e25848e25858e24868e24878e23888e23898e238a8d228b8d228c8d228d8d218e8d218f8d21908d21918c20928c20928c20938c1f948c1f958b1f968b1f978b1f988b1f998a1f9a8a1e9b8a1e9c891e9d891f9e891f9f881fa0881fa1881fa1871f\
a28720a38620a48621a58521a68522a78522a88423a98324aa8325ab8225ac8226ad8127ad8128ae8029af7f2ab07f2cb17e2db27d2eb37c2fb47c31b57b32b67a34b67935b77937b87838b9773aba763bbb753dbc743fbc7340bd7242be7144bf7046c06f48c16e4ac16d4cc26c4ec36b50c46a52c56954c56856c66758c7655ac8645cc8635ec96260ca6063cb5f65cb5e67cc5c69cd5b6ccd5a6ece5870cf5773d05675d05477d1537ad1517cd2507fd34e81d34d84d44b86d54989d5488bd6468ed64590d74393d74195d84098d83e9bd93c9dd93ba0da39a2da37a5db36a8db34aadc32addc30b0dd2fb2dd2db5de2bb8de29bade28bddf\
26c0df25c2df23c5e021c8e020cae11fcde11dd0e11cd2e21bd5e21ad8e219dae319dde318dfe318e2e418e5e419e7e419eae51aece51befe51cf1e51df4e61ef6e620f8e621fbe723fde725")),py=Oa(ee("00000401000501010601010802010902020b02020d03030f03031204041405041606051806051a07061c08071e0907200a08220b09240c09260d0a290e0b2b100b2d110c2f120d31130d34140e36150e38160f3b180f3d19103f1a10421c10441d11471e114920114b21114e22115024125325125527125829115a2a115c2c115f2d11612f116331116533106734106936106b38106c390f6e3b0f703d0f713f0f72400f74420f\
75440f764510774710784910784a10794c117a4e117b4f127b51127c52137c54137d56147d57157e59157e5a167e5c167f5d177f5f187f601880621980641a80651a80671b80681c816a1c816b1d816d1d816e1e81701f81721f817320817521817621817822817922827b23827c23827e24828025828125818326818426818627818827818928818b29818c29818e2a81902a81912b81932b80942c80962c80982d80992d809b2e7f9c2e7f9e2f7fa02f7fa1307ea3307ea5317ea6317da8327daa337dab337cad347cae347bb0357bb2357bb3367ab5367ab73779b83779ba3878bc3978bd3977bf3a77c03a76c23b75c43c75c53c74c73d73\
c83e73ca3e72cc3f71cd4071cf4070d0416fd2426fd3436ed5446dd6456cd8456cd9466bdb476adc4869de4968df4a68e04c67e24d66e34e65e44f64e55064e75263e85362e95462ea5661eb5760ec5860ed5a5fee5b5eef5d5ef05f5ef1605df2625df2645cf3655cf4675cf4695cf56b5cf66c5cf66e5cf7705cf7725cf8745cf8765cf9785df9795df97b5dfa7d5efa7f5efa815ffb835ffb8560fb8761fc8961fc8a62fc8c63fc8e64fc9065fd9266fd9467fd9668fd9869fd9a6afd9b6bfe9d6cfe9f6dfea16efea36ffea571fea772fea973feaa74feac76feae77feb078feb27afeb47bfeb67cfeb77efeb97ffebb81febd82febf84fe\
c185fec287fec488fec68afec88cfeca8dfecc8ffecd90fecf92fed194fed395fed597fed799fed89afdda9cfddc9efddea0fde0a1fde2a3fde3a5fde5a7fde7a9fde9aafdebacfcecaefceeb0fcf0b2fcf2b4fcf4b6fcf6b8fcf7b9fcf9bbfcfbbdfcfdbf")),hy=Oa(ee("00000401000501010601010802010a02020c02020e03021004031204031405041706041907051b08051d09061f0a07220b07240c08260d08290e092b10092d110a30120a32140b34150b37160b39180c3c190c3e1b0c411c0c431e0c451f0c48210c4a230c4c240c4f260c51280b53290b552b0b572d0b592f0a5b310a5c320a5e340a5f3609613809623909633b\
09643d09653e0966400a67420a68440a68450a69470b6a490b6a4a0c6b4c0c6b4d0d6c4f0d6c510e6c520e6d540f6d550f6d57106e59106e5a116e5c126e5d126e5f136e61136e62146e64156e65156e67166e69166e6a176e6c186e6d186e6f196e71196e721a6e741a6e751b6e771c6d781c6d7a1d6d7c1d6d7d1e6d7f1e6c801f6c82206c84206b85216b87216b88226a8a226a8c23698d23698f24699025689225689326679526679727669827669a28659b29649d29649f2a63a02a63a22b62a32c61a52c60a62d60a82e5fa92e5eab2f5ead305dae305cb0315bb1325ab3325ab43359b63458b73557b93556ba3655bc3754bd3853bf39\
52c03a51c13a50c33b4fc43c4ec63d4dc73e4cc83f4bca404acb4149cc4248ce4347cf4446d04545d24644d34743d44842d54a41d74b3fd84c3ed94d3dda4e3cdb503bdd513ade5238df5337e05536e15635e25734e35933e45a31e55c30e65d2fe75e2ee8602de9612bea632aeb6429eb6628ec6726ed6925ee6a24ef6c23ef6e21f06f20f1711ff1731df2741cf3761bf37819f47918f57b17f57d15f67e14f68013f78212f78410f8850ff8870ef8890cf98b0bf98c0af98e09fa9008fa9207fa9407fb9606fb9706fb9906fb9b06fb9d07fc9f07fca108fca309fca50afca60cfca80dfcaa0ffcac11fcae12fcb014fcb216fcb418fbb61a\
fbb81dfbba1ffbbc21fbbe23fac026fac228fac42afac62df9c72ff9c932f9cb35f8cd37f8cf3af7d13df7d340f6d543f6d746f5d949f5db4cf4dd4ff4df53f4e156f3e35af3e55df2e661f2e865f2ea69f1ec6df1ed71f1ef75f1f179f2f27df2f482f3f586f3f68af4f88ef5f992f6fa96f8fb9af9fc9dfafda1fcffa4")),my=Oa(ee("0d088710078813078916078a19068c1b068d1d068e20068f2206902406912605912805922a05932c05942e05952f059631059733059735049837049938049a3a049a3c049b3e049c3f049c41049d43039e44039e46039f48039f4903a04b03a14c02a14e02a25002a25102a35302a35502a45601a4\
5801a45901a55b01a55c01a65e01a66001a66100a76300a76400a76600a76700a86900a86a00a86c00a86e00a86f00a87100a87201a87401a87501a87701a87801a87a02a87b02a87d03a87e03a88004a88104a78305a78405a78606a68707a68808a68a09a58b0aa58d0ba58e0ca48f0da4910ea3920fa39410a29511a19613a19814a099159f9a169f9c179e9d189d9e199da01a9ca11b9ba21d9aa31e9aa51f99a62098a72197a82296aa2395ab2494ac2694ad2793ae2892b02991b12a90b22b8fb32c8eb42e8db52f8cb6308bb7318ab83289ba3388bb3488bc3587bd3786be3885bf3984c03a83c13b82c23c81c33d80c43e7fc5407ec6\
417dc7427cc8437bc9447aca457acb4679cc4778cc4977cd4a76ce4b75cf4c74d04d73d14e72d24f71d35171d45270d5536fd5546ed6556dd7566cd8576bd9586ada5a6ada5b69db5c68dc5d67dd5e66de5f65de6164df6263e06363e16462e26561e26660e3685fe4695ee56a5de56b5de66c5ce76e5be76f5ae87059e97158e97257ea7457eb7556eb7655ec7754ed7953ed7a52ee7b51ef7c51ef7e50f07f4ff0804ef1814df1834cf2844bf3854bf3874af48849f48948f58b47f58c46f68d45f68f44f79044f79143f79342f89441f89540f9973ff9983ef99a3efa9b3dfa9c3cfa9e3bfb9f3afba139fba238fca338fca537fca636fca8\
35fca934fdab33fdac33fdae32fdaf31fdb130fdb22ffdb42ffdb52efeb72dfeb82cfeba2cfebb2bfebd2afebe2afec029fdc229fdc328fdc527fdc627fdc827fdca26fdcb26fccd25fcce25fcd025fcd225fbd324fbd524fbd724fad824fada24f9dc24f9dd25f8df25f8e125f7e225f7e425f6e626f6e826f5e926f5eb27f4ed27f3ee27f3f027f2f227f1f426f1f525f0f724f0f921"));var Fu=0,Hu=1,$a=2,ml=253,Vu=254,Ro=255;function db(e){let t=e.length>1e5?101:1,n=le(0,Math.ceil(e.length/t)).map(a=>e[a*t]??0).filter(a=>a>0&&a<1/0).sort((a,i)=>a-i),r=a=>Math.log10(n[Math.floor(a*n.length)]??1),o=Math.floor(r(.01));return n.length>0?[o,Math.max(o+1,Math.ceil(r(.99)))]:void 0}function Iu({values:e,steps:t}){let n=db(e),[r,o]=n??[0,1],a=(ml-$a)/(o-r),i=new Uint8Array(e.length);for(let l=0;l<e.length;l++){let c=e[l]??-1;c>0&&c<1/0?i[l]=Math.min(ml,$a+Math.max(0,(Math.log10(c)-r)*
a)):i[l]=c<0?Fu:c===0?Hu:c>0?Vu:Ro}return{columns:t.length,cells:i,decades:n}}var zu=(e,t)=>Du(t?1-.85*e:.1+.9*e);function pb(e){let t=new OffscreenCanvas(Ro+1,1).getContext("2d");if(!t)return new Uint32Array;let n={[Fu]:_e("unknown"),[Hu]:_e("zero"),[Vu]:_e("infinite"),[Ro]:_e("nan")};for(let r of le(0,Ro+1))t.fillStyle=n[r]??zu((r-$a)/(ml-$a),e),t.fillRect(r,0,1,1);return new Uint32Array(t.getImageData(0,0,Ro+1,1).data.buffer)}function hb({columns:e,cells:t},n,r,o){let a=new Uint8Array(r*o),i=Uint32Array.
from(le(0,e),l=>l*r/e);return n.forEach((l,c)=>{let u=Math.floor(c*o/n.length)*r;for(let p=0;p<e;p++){let h=u+(i[p]??0);a[h]=Math.max(a[h]??0,t[l*e+p]??0)}}),a}function bl(e){let{shades:t,rows:n}=e,r=Dt(null),o=_n(),a=re(()=>pb(o),[o]),i=Math.max(0,Math.min(t.columns,Math.floor(e.width))),l=Math.min(n.length,Math.floor(e.height));En(()=>{if(i===0||l===0)return;let u=new ImageData(i,l),p=new Uint32Array(u.data.buffer);hb(t,n,i,l).forEach((h,g)=>{p[g]=a[h]??0}),r.current?.getContext("2d")?.putImageData(
u,0,0)},[t,n,i,l,a]);let c={width:`${e.width}px`,height:`${e.height}px`};return f("canvas",{class:"raster",ref:r,width:i,height:l,style:c})}function Bu({decades:e,nan:t}){let n=_n(),r=le(0,9).map(o=>zu(o/8,n));return f("div",{class:"legend",children:[e&&f("span",{class:"key",children:["\u2264 1e",e[0],f("i",{class:"ramp",style:{background:`linear-gradient(to right, ${r})`}}),"\u2265 1e",e[1]]}),f(yt,{colour:"zero",children:e?"zero":"finite"}),t==="NaN"&&f(yt,{colour:"infinite",children:"infinite"}),
f(yt,{colour:"nan",children:t}),f(yt,{colour:"unknown",children:"not traced"})]})}var ur=18,mb=72;function Lo(e,{row:t,column:n}){let r=e.values[t*e.steps.length+n]??-1;return r<0?null:r}var gl=e=>e.onlyFlags?"NaN or infinity":"NaN";function _l(e,t){let n=Lo(e,t);return n===null||!e.onlyFlags?G(n??"not traced"):Number.isFinite(n)?"finite":gl(e)}var yl=(e,t)=>`step ${e.steps[t.column]}: ${_l(e,t)}`,Gu=(e,t)=>Math.max(0,Math.min(t-1,Math.floor(e)));function bb({steps:e,left:t,width:n}){let r=Math.max(1,Math.ceil(e.length*56/Math.max(n,1)));return f("div",{class:"step-labels",children:[
f("span",{style:{left:`${t-28}px`},children:"step"}),le(0,Math.ceil(e.length/r)).map(o=>f("span",{style:{left:`${t+(o*r+.5)*n/e.length}px`},children:e[o*r]},o))]})}function Wu(e){let{map:t,shades:n,rows:r,selected:o}=e,a=Rn(r.length,ur),{first:i,end:l}=a,c=re(()=>r.slice(i,l),[r,i,l]),u=r.indexOf(o.row),p=t.steps.length,h=r.length*ur,g=Math.round(Math.min(360,a.width*.3)),_=a.width-g;gt(()=>a.reveal(Math.max(0,u)),[o,r,a.height]);let x=(y,A)=>({row:r[Gu(y,r.length)]??o.row,column:Gu(A,p)});function M(y){
let{x:A,y:k}=y.currentTarget.getBoundingClientRect(),$=y.clientX-A-g,F=$<0?o.column:$*p/_;return x((y.clientY-k)/ur,F)}function C(y){let A=a.height/ur,k={ArrowUp:[-1,0],ArrowDown:[1,0],ArrowLeft:[0,-1],ArrowRight:[0,1],PageUp:[-A,0],PageDown:[A,0],Home:[0,-p],End:[0,p]}[y.key];if(!k)return;y.preventDefault();let[$=0,F=0]=k;e.onSelect(x(u+$,o.column+F))}function P(y){let A=M(y);y.currentTarget.title=`${t.rows[A.row]}
${yl(t,A)}`}function w(y){y.buttons===1&&a.ref.current?.scrollTo({top:y.offsetY/a.height*h-a.height/2})}let T={top:`${u*ur}px`,left:`${g+o.column*_/p}px`,width:`${_/p}px`};return f(Q,{children:[f(bb,{steps:t.steps,left:g,width:_}),f("div",{class:"heat",children:[f("div",{class:"scroller",role:"application","aria-label":"Heat map; the arrow keys choose a tensor and a step",tabIndex:0,ref:a.ref,onScroll:a.onScroll,onKeyDown:C,children:f("div",{class:"sheet",style:{height:`${h}px`},onClick:y=>e.onSelect(
M(y)),onMouseMove:P,children:[f("div",{class:"in-sight",style:{top:`${i*ur}px`},children:[f("div",{style:{width:`${g}px`},children:c.map(y=>f("div",{class:`row-name ${y===o.row?"selected":""}`,children:f("bdi",{children:t.rows[y]})},y))}),f(bl,{shades:n,rows:c,width:_,height:c.length*ur})]}),u>=0&&f("div",{class:"cursor",style:T})]})}),h>a.height&&f("div",{class:"minimap","aria-hidden":"true",onMouseDown:w,onMouseMove:w,children:[f(bl,{shades:n,rows:r,width:mb,height:a.height}),f("div",{style:{top:wt(
a.top,h),height:wt(a.height,h)}})]})]})]})}var gb=30;function Uu(e){let{overview:t,map:n,tensor:r,column:o,step:a}=e,i=u=>u?at(t.run,u):[],l=["tensors","tensor_inputs","tensor_cores"],c=(u,p)=>{let h=n.rows.indexOf(p);return f("dd",{children:[p?f(_t,{onClick:()=>Ae("tensors",{tensor:p,step:a}),children:p}):`${u}, not traced`,p&&p!==u&&` (by way of ${u})`,h>=0&&`: ${_l(n,{row:h,column:o})}`]},u)};return f(fe,{title:"Details",class:"tensor-details",children:f(we,{load:()=>Promise.all(l.map(u=>i(j(t.tables,u)))),children:([u=[],p=[],h=[]])=>{
let g=(P,w)=>go(P,T=>T(w)===r).slice(0,gb),[_=-1]=g(u,"tensor"),[x,M]=[g(p,"tensor"),g(p,"traced_tensor")],C=(P,w)=>Ye(p,P,w);return f("dl",{children:[["op_type","location","status"].map(P=>Ye(u,P,_)&&f("div",{children:[f("dt",{children:j(u,P)?.label}),f("dd",{children:Ye(u,P,_)})]},P)),x.length>0&&f("dt",{children:"inputs"}),x.map(P=>c(C("input",P),C("traced_tensor",P))),M.length>0&&f("dt",{children:"consumers"}),M.map(P=>c(C("tensor",P),C("tensor",P))),g(h,"tensor").map(P=>{let w=Ye(h,"nonfini\
te_since_step",P);return f("div",{children:[f("dt",{children:["core ",Ye(h,"core",P)]}),f("dd",{children:["peak ",G(j(h,"peak")?.values[P]),w&&`, bad from step ${w}`]})]},P)})]})}})})}function _b(e,t,n){let{ctx:r,bbox:o}=e,a=Math.max(2,o.width/t.length),i=(u,p)=>r.fillRect(e.valToPos(u,"x",!0)-p/2,o.top,p,o.height),[l,c]=[_e("nan"),_e("infinite")];r.save(),r.globalAlpha=.4,t.forEach((u,p)=>{u===null||Number.isFinite(u)||(r.fillStyle=Number.isNaN(u)?l:c,i(p,a))}),r.globalAlpha=.7,r.fillStyle=_e("text"),i(n,devicePixelRatio),r.restore()}function yb(e,{row:t,column:n}){let r=le(0,e.steps.length),o=r.map(h=>Lo(e,{row:t,column:h})),a=o.map(h=>Number.isFinite(h)?h:null),i=a.filter(
h=>h!==null),[l,c]=[Math.min(...i),Math.max(0,...i)],u=l>0&&c/l>100,p=u?ar(h=>`1e${h}`,{size:64,incrs:[1,2,5,10,20]}):ar(h=>G(h),{size:64});return{data:[r,u?a.map(h=>h&&Math.log10(h)):a],options:{series:[{},{stroke:_e("layer-0"),width:2,points:{fill:_e("layer-0")}}],scales:{x:ya(e.steps),y:u?{}:{range:[0,c*1.1||1]}},axes:[_a(e.steps),p],hooks:{drawAxes:[h=>_b(h,o,n)]}}}}function Yu({map:e,spot:t}){let[n,r]=me(),o=Xo(()=>yb(e,t),[e,t]),a=e.rows[t.row]??"",i=yl(e,{row:t.row,column:n??t.column});return f(
fe,{title:a,class:"series",action:f("output",{children:i}),children:f(wa,{label:`${a} by step`,height:150,draw:o,onPoint:r})})}function wl(e,t){let n=e.rows.indexOf(t);return n>=0?n:e.rows.findIndex(r=>r.startsWith(`${t} `))}function wb(e,t){let n=t.findings.find(({code:a})=>a==="first_nonfinite");if(!n)return;if(e.mark)return e.mark;let r=wl(e,n.subject),o=r>=0?[r]:le(0,e.rows.length);for(let a of le(0,e.steps.length)){let i=o.find(l=>!Number.isFinite(Lo(e,{row:l,column:a})??0));if(i!==void 0)return{row:i,column:a}}}function Ku(e,t){let n=e.slice(0,t).filter(r=>r===e[t]).length;return n>0?`${e[t]}.${n}`:String(e[t])}function qu(e,t){
let[n=0,r=0]=t.split(".").map(Number);return le(0,e.length).filter(a=>e[a]===n)[r]??Math.max(0,e.findLastIndex(a=>a<=n))}function vb(e,{findings:[t]}){let n=t?wl(e,t.subject):-1;return n<0?{row:0,column:0}:{row:n,column:qu(e.steps,String(t?.step))}}function xb({title:e,map:t,overview:n}){let[r]=se("tensor"),[o]=se("step"),[a,i]=se("filter"),[l,c]=me(0),u=re(()=>Iu(t),[t]),p=re(()=>wb(t,n),[t,n]),h=re(()=>{let w=Vt(a);return le(0,t.rows.length).filter(T=>w(t.rows[T]?.toLowerCase()??""))},[t,a]),g=re(
()=>{let w=wl(t,r),T=p??vb(t,n);return{row:w>=0?w:T.row,column:o?qu(t.steps,o):T.column}},[t,n,r,o,p,l]),_=({row:w,column:T})=>mn({tensor:t.rows[w]??"",step:Ku(t.steps,T)});function x(){p&&(i(""),_(p),c(l+1))}let M=n.findings.find(({code:w})=>w==="first_nonfinite")?.core??null,C=j(n.figures,"nonfinite_values")?.value===0,P=n.notes.find(({message:w})=>w.includes("heat map"));return f(Q,{children:[f(fe,{title:e,class:"filling",action:f(Bu,{...u,nan:gl(t)}),children:[f("div",{class:"toolbar",children:[
f(Ht,{label:"Filter tensors",value:a,onInput:i}),f("output",{children:[h.length<t.rows.length&&`${G(h.length)} of `,Ie(t.rows.length,P?"row":"tensor"),P&&`; ${P.message}`]}),f("button",{type:"button",class:"plain",disabled:!p,onClick:x,children:p?`Jump to the first NaN or infinity${M===null?"":`, on core ${M}`}`:C?"No NaN or infinity":"This trace cannot rule out a NaN"})]}),f(Wu,{map:t,shades:u,rows:h,selected:g,onSelect:_})]}),f("div",{class:"below-heat",children:[f(Yu,{map:t,spot:g}),f(Uu,{overview:n,
map:t,tensor:(t.rows[g.row]??"").replace(/ \(sample\)$/,""),column:g.column,step:Ku(t.steps,g.column)})]})]})}function ju({overview:e,runs:t}){let[n]=e.heat_maps;return n?f(we,{load:()=>Ns(e.run,n),children:r=>f(xb,{title:n.title,map:{...r,onlyFlags:n.title.includes("NaN or infinity")},overview:e})}):f(He,{title:"This run has no traced tensors",command:`export TENSOR_TRACER_FLAGS="--enable=1 --trace_mode=summary --trace_dir=LOGDIR"
python train.py
tbforge convert LOGDIR`,others:{runs:t,view:"tensors"},children:"They come from tbforge.jax.trace, TensorFlow's debugger, or its Tensor Tracer."})}var Zu={name:"",kind:"",scope:"",placement:"",module:"",detail:""};function kb({texts:e,label_texts:t}){return Array.from({length:t.length/6},(n,r)=>{let[o="",a="",i="",l="",c="",u=""]=t.slice(6*r,6*r+6).map(p=>e[p]);return{name:o,kind:a,scope:i,placement:l,module:c,detail:u}})}function Sb(e,t,n,r){let o=-t.step_start_ns;return e.later_ns.map((a,i)=>{o+=a;let l={start:o/1e3,end:(o+(e.length_ns[i]??0))/1e3,label:r[e.label[i]??0]??Zu,count:e.count[i]??1},c=e.launch_lane[i],u=(o-(e.launch_lead_ns[i]??
0))/1e3;return c?{...l,launch:{lane:`${n.name} ${c-1}`,time:u}}:l})}function Mb(e,t){let n=[],r;for(let o of e){let a=o.label.scope.split("/").filter(Boolean),i=a.length>t?a.slice(0,t+1).join("/"):"";if(r&&r.label.scope===i)r.end=o.end;else{let l={...Zu,name:a[t]??"",kind:"scope",scope:i};r=i?{start:o.start,end:o.end,label:l,count:1}:void 0,r&&n.push(r)}}return n}function Ju(e,t){let n=[];for(let r of e.hosts){let o=r.excerpts.find(i=>i.step===t);if(!o)continue;e.host_count>1&&n.push({title:r.name,
spans:[]});let a=kb(r);o.rows.forEach((i,l)=>{let c=o.rows[l-1],u=c?.lane!==i.lane,p=Sb(i,o,r,a),{device:h="",name:g=""}=r.lanes[i.lane]??{},x=(h!==""||r.lanes.every(C=>!C.device))&&i.content==="ops"&&(u||c?.content!=="ops");[...Array.from({length:x?3:0},(C,P)=>Mb(p,P)).filter(C=>C.length>0),p].forEach((C,P)=>{let w=u&&P===0?`${h} ${g}`.trim():"";n.push({title:w,lane:`${r.name} ${i.lane}`,spans:C})})})}return n}function Na(e,t){let[n,r]=[0,e.length];for(;n<r;){let o=n+r>>1;(e[o]?.end??0)<t?n=o+1:
r=o}return n}var Xu=({name:e,scope:t,detail:n})=>`${e} ${t} ${n}`.toLowerCase();var Gt=17,Hn=190,vl={compute:["layer-0","compute"],collective:["layer-2","collective"],copy:["layer-3","copy"],input:["layer-1","input"],compile:["layer-7","compiling"],launch:["layer-5","launch"],stall:["layer-4","no device works"],scope:["unknown","layer"]},dr=(e,[t,n],r)=>Hn+(e-t)/(n-t)*(r-Hn);function xl([e,t]){let n=(t-e)/7,r=10**Math.floor(Math.log10(n)),o=r*([1,2,5].find(i=>i*r>=n)??10),a=Math.ceil(e/o);return Array.from({length:Math.floor(t/o)-a+1},(i,l)=>{let c=(a+l)*o,u=l>0&&Math.abs(a)>
50;return{time:c,label:u?`+${G(l*o,"us")}`:G(c,"us")}})}function Qu(e,t,n,r,o){let a=Math.floor(o/6),i=Math.floor((a-1)/2),l=t.length<=a?t:`${t.slice(0,a-1-i)}\u2026${t.slice(-i)}`;e.fillText(l,n,r+Gt/2,o)}function Cb(e,t){let{pointed:n,rows:r,zoom:o,width:a,top:i}=t,l=n?.span.launch;if(!n||!l)return;let c=p=>(p+.5)*Gt-i,u=[dr(l.time,o,a),c(r.findLastIndex(p=>p.lane===l.lane))];e.beginPath(),e.arc(...u,3,0,7),e.moveTo(...u),e.lineTo(dr(n.span.start,o,a),c(n.row)),e.stroke()}function ed(e,t){let{
rows:n,top:r,width:o,height:a,zoom:i}=t,l=new Map(Object.entries(vl).map(([h,[g]])=>[h,_e(g)])),[c,u,p]=[_e("layer-6"),_e("text"),_e("line")];e.strokeStyle=u,e.fillStyle=p;for(let{time:h}of xl(i))e.fillRect(dr(h,i,o),0,1,a);for(let h=Math.floor(r/Gt);h*Gt<r+a;h++){let{title:g="",spans:_=[],lane:x}=n[h]??{},M=h*Gt-r;e.globalAlpha=1,g&&(e.fillStyle=p,e.fillRect(0,M,o,x?1:Gt),e.fillStyle=u,Qu(e,g,2,M,x?Hn-8:o));let C=0;for(let P=Na(_,i[0]);P<_.length;P++){let w=_[P];if(!w||w.start>i[1])break;let T=Math.
max(dr(w.start,i,o),Hn),y=Math.min(dr(w.end,i,o),o),A=t.isFound(w.label);if(y<C&&w!==t.pointed?.span)continue;let k=Math.max(y-T-.5,.75);A&&(C=T+k),e.globalAlpha=A?.7:.12,e.fillStyle=l.get(w.label.kind)??c,e.fillRect(T,M+1,k,Gt-2),e.globalAlpha=A?1:.35,e.fillStyle=u;let $=w.count>1?`${w.count} merged`:w.label.name;k>28&&Qu(e,$,T+3,M,k-5),w===t.pointed?.span&&e.strokeRect(T,M+1,k,Gt-2)}}e.globalAlpha=1,Cb(e,t)}function Tb({label:e,start:t,end:n,count:r,launch:o}){return[r>1?`${r} short spans, the longest ${e.name}`:e.name,G(n-t,"us"),e.kind!=="scope"&&e.scope,e.detail!==e.name&&e.detail,o&&`launched ${G(t-o.time,"us")} before`].filter(Boolean).join(" \xB7 ")}function Pb({name:e,kind:t,scope:n,module:r,placement:o}){t==="scope"?On(n):o&&bo(e,r,o)}function td(e){let{rows:t,zoom:n,isFound:r}=e,o=Rn(t.length,Gt),{width:a,height:i,top:l}=o,c=Dt(null),u=Dt(0),[p,h]=me(),g=_n();En(()=>{let k=ki(c.current,a,i);
k&&ed(k,{rows:t,top:l,width:a,height:i,zoom:n,isFound:r,pointed:p})},[t,l,a,i,n,r,p,g]);let[_,x]=n,M=(x-_)/(a-Hn),C=k=>_+(k-Hn)*M,P=k=>e.onZoom([_+k*M,x+k*M]),w=(k,$)=>e.onZoom([$+(_-$)*k,$+(x-$)*k]);function T(k){if(k.buttons===1){u.current+=Math.abs(k.movementX),P(-k.movementX);return}let $=Math.floor((k.offsetY+l)/Gt),F=k.offsetX<Hn?[]:t[$]?.spans??[],R=F[Na(F,C(k.offsetX-1))];R&&R.start<=C(k.offsetX+1)?R!==p?.span&&h({row:$,span:R}):h(void 0)}function y(k){let $=k.ctrlKey||k.metaKey;!$&&Math.
abs(k.deltaX)<=Math.abs(k.deltaY)||(k.preventDefault(),$?w(Math.exp(k.deltaY/300),C(k.offsetX)):P(k.deltaX))}function A(k){let $=p?Math.max(p.span.start,_):(_+x)/2;(k.key==="w"||k.key==="s")&&w(k.key==="w"?2/3:1.5,$),(k.key==="a"||k.key==="d")&&P(k.key==="a"?-100:100)}return f("section",{class:"panel",children:f(fe,{title:e.title,class:"filling",action:e.controls,children:[f("div",{class:"step-labels",children:xl(n).map(({time:k,label:$})=>f("span",{style:{left:`${dr(k,n,a)}px`},children:$},k))}),
f("div",{class:"scroller",role:"application","aria-label":`${e.title}; W and S zoom, A and D pan`,tabIndex:0,ref:o.ref,onScroll:o.onScroll,onKeyDown:A,children:f("div",{style:{height:`${Math.max(t.length*Gt,i)}px`},children:f("canvas",{ref:c,onMouseDown:()=>{u.current=0},onMouseMove:T,onWheel:y,onClick:()=>u.current<4&&p&&Pb(p.span.label)})})}),f("output",{children:p&&Tb(p.span)})]})})}var Eb=.05;function nd({step:e,is_typical:t,is_complete:n,length_ns:r,step_start_ns:o}){let a=[t&&"typical",!n&&"cut short"].filter(Boolean),i=G((r-o)/1e3,"us");return`${e===null?"The whole profile":`Step ${e}`} (${[i,...a].join(", ")})`}function Ab({hosts:e}){let t=e.flatMap(n=>n.excerpts);return t.filter(n=>t.find(r=>r.step===n.step)===n).sort((n,r)=>(n.step??0)-(r.step??0))}function Rb(e){return re(()=>{let t=Vt(e),n=new Map;return r=>e?(n.has(r)||n.set(r,t(Xu(r))),!!n.get(r)):!0},[e])}function Lb({
timeline:e,overview:t}){let[n,r]=se("step"),[o,a]=se("beside"),[i,l]=se("search"),[c,u]=me(),p=re(()=>Ab(e),[e]),h=R=>p.find(D=>String(D.step)===String(R)),g=p.find(R=>R.is_typical),_=t.findings.map(({step:R})=>h(R)).find(Boolean),x=h(n)??_??g??p[0],M=o?h(o):g,C=[...new Set([x,M])].filter(R=>R!==void 0),P=re(()=>C.map(R=>({excerpt:R,rows:Ju(e,R.step)})),[e,x,M]),w=re(()=>{let R=e.hosts.flatMap(L=>L.excerpts).filter(({step:L})=>C.some(W=>W.step===L)),D=R.map(L=>L.length_ns-L.step_start_ns);return[
-Math.max(0,...R.map(L=>L.step_start_ns))/1e3,Math.max(1,...D)/1e3]},[P]),T=Rb(i),y=re(()=>P[0]?.rows.flatMap(R=>i?R.spans:[]).filter(({label:R})=>R.kind!=="scope"&&T(R)).length??0,[P,T]);function A([R,D]){let L=Math.min(Math.max(D-R,Eb),w[1]-w[0]),W=Math.min(Math.max(R,w[0]),w[1]-L);u([W,W+L])}let k=p.map(R=>({name:String(R.step),title:nd(R)})),$=Math.max(0,...C.map(R=>R.merged_below_ns))/1e3,F=e.hosts.reduce((R,D)=>R+D.omitted_lanes,0);return f(Q,{children:[f("div",{class:"toolbar",children:[f(
bn,{label:"Step",value:String(x?.step),options:k,onChange:r}),f(bn,{label:"Beside",value:M&&M!==x?String(M.step):"none",options:[{name:"none",title:"nothing"},...k],onChange:a}),f(Ht,{label:"Search spans",value:i,onInput:l}),f("output",{children:i?`${Ie(y,"span")} found`:"Ctrl and the wheel zoom, dragging pans, a click opens an op."}),f("button",{type:"button",class:"plain",disabled:!c,onClick:()=>u(void 0),children:"Reset zoom"})]}),n&&!h(n)&&f("p",{role:"alert",children:["Step ",n," is not amo\
ng the stored steps."]}),P.map(({excerpt:R,rows:D},L)=>f(td,{title:nd(R),rows:D,zoom:c??w,onZoom:A,isFound:T,controls:f("div",{class:"legend",children:Object.values(L===0?vl:{}).map(([W,H])=>f(yt,{colour:W,children:H},H))})},R.step)),f("p",{class:"muted",children:["This is an extract of ",Ie(p.length,"step"),e.hosts.length<e.host_count&&` on ${e.hosts.length} of ${e.host_count} hosts`,F>0&&`, without ${Ie(F,"lane")}`,"."," ",$>0&&`Spans under ${G($,"us")} are merged. `,e.hosts.length>1&&"Each ho\
st counts from its own step's start. ","For all of it in Perfetto, run ",f("code",{children:"tbforge trace DUMP -o trace.json.gz"})," on one host's file of ",f("code",{children:t.location}),"."]})]})}function rd({overview:e,runs:t}){let n=e.timeline;return n?f(we,{load:()=>co(e.run,n),children:r=>f(Lb,{timeline:r,overview:e})}):f(He,{title:"This run has no timeline",command:"tbforge convert LOGDIR",others:{runs:t,view:"timeline"},children:"Profiles get one when they are converted. If an earlier \
tbforge wrote this run, convert it again."})}var kl={name:"overview",title:"Overview",key:"1",View:zc},Sl=[kl,{name:"timeline",title:"Timeline",key:"7",View:rd},{name:"scopes",title:"Scopes",key:"3",View:eu},{name:"roofline",title:"Roofline",key:"8",View:Gc},{name:"memory",title:"Memory",key:"9",View:Vc},{name:"hosts",title:"Hosts",key:"0",View:uf},{name:"functions",title:"tf.functions",key:"2",View:lf},{name:"tensors",title:"Tensors",key:"5",View:ju},{name:"tables",title:"Tables",key:"4",View:tu},{name:"compare",title:"Compare",key:"6",View:ef},
{name:"details",title:"Details",View:of}],ad=new An(void 0);function od(e){if(e.target.matches("input, select")||e.ctrlKey||e.metaKey||e.altKey)return;let n=Sl.find(({key:r})=>r===e.key);n&&Ae(n.name),e.key==="/"&&(e.preventDefault(),document.querySelector("main input[type=search]")?.focus())}function Ob({current:e}){let t=Lr(ad),n=Sl.filter(r=>r.name===e||r===kl||r.key&&t&&Ft(t,r.name));return f("nav",{"aria-label":"Views",children:n.map(({name:r,title:o,key:a})=>f("button",{type:"button","aria\
-current":r===e?"page":void 0,"aria-keyshortcuts":a,onClick:()=>a&&Ae(r),children:o},r))})}function $b({view:e,...t}){return gt(()=>ad.set(t.overview),[t.overview]),f(e.View,{...t})}function Nb({runs:e,reload:t}){let[n]=se("run"),[r]=se("view"),o=e.findLast(l=>/\/(xplane|kineto)[^/]*$/.test(l)),a=n||(o??e[0]??""),i=Sl.find(({name:l})=>l===r)??kl;return gt(()=>{!n&&a&&mn({run:a})},[n,a]),f(Q,{children:[f("header",{children:[f(Ob,{current:i.name}),f(mo,{label:"Run",value:a,runs:e,onChange:ta}),t]}),
f("main",{class:`view-${i.name}`,children:e.includes(a)?f(we,{load:()=>Qo(a),children:l=>f($b,{view:i,overview:l,runs:e},i.name)},a):f(He,{title:a?`There is no run ${a}`:"Nothing has been converted yet",command:"tbforge convert LOGDIR",children:"Convert the profiles and traces in the log directory, give TensorBoard a few seconds to find them, and press Reload."})})]})}function id(){let[e,t]=me(0);gt(()=>(document.addEventListener("keydown",od),()=>document.removeEventListener("keydown",od)),[]);
let n=f("button",{type:"button",class:"plain",onClick:()=>t(e+1),children:"Reload"});return f("div",{class:"app",children:f(we,{load:Ls,remedy:n,children:r=>f(Nb,{runs:r,reload:n})},e)})}var ld=`:root {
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
  --layer-8: #4a5568;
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
  --layer-8: #d5dae2;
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
  flex: 1;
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
`;var sd=`.card {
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
  gap: 16px;
  justify-content: space-between;
  white-space: nowrap;
}

.card-head h2 {
  overflow: hidden;
  text-overflow: ellipsis;
}

.toolbar {
  display: flex;
  flex-wrap: wrap;
  gap: 8px 12px;
  align-items: center;
}

.toolbar output {
  flex: 1 1 0;
  min-width: 120px;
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
  max-width: 36vw;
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
  max-width: 26vw;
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
  max-width: 22vw;
}

.links {
  display: flex;
  gap: 14px;
}

.cut {
  display: flex;
  white-space: pre;
}

.cut :first-child {
  overflow: hidden;
  text-overflow: ellipsis;
}

td button.link {
  max-width: 100%;
}

tr.marked td {
  background-color: var(--bar);
  font-weight: 600;
}
`;var fd=`.view-timeline .panel {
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
`;var cd=`.figures {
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

.view-details h1 {
  white-space: normal;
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
`;function c8(){let e=document.createElement("style");e.textContent=hs+ld+sd+cd+fd,document.head.append(e),document.documentElement.lang="en",ff(),Hs(),ps(f(id,{}),document.body.appendChild(document.createElement("div")))}export{c8 as render};
